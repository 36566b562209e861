"""Solves the screened lassos of some targets, as non-negative quadratic programmes."""

import numpy as np
from numba import njit

from storyline.solvers.lasso_moments import TIE, Bands, Samples, Sparse, add_band

RIDGE = 1e-11
"""Added to the diagonal, relatively, so that columns that depend on each other can be factored."""

TOLERANCE = 1e-9
"""A source enters if it would gain more than this share of its excess."""

UNWANTED, WANTED = -1, 0


def solve_targets(
    columns: Sparse,
    x: Sparse,
    samples: Samples,
    bands: Bands,
    sources: np.ndarray,
    targets: np.ndarray,
    excess: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Fits, sources, targets and coefficients, for candidates sorted by target and source."""
    used, local = np.unique(sources, return_inverse=True)
    starts = np.flatnonzero(np.diff(targets, prepend=-1, append=-1))
    cells, gram = _gram(columns, x, samples, bands, used, local, starts)
    coefficients = _solve_all(cells, gram, local, starts, excess)
    fits, rows = np.nonzero(coefficients.T)
    return fits.astype(np.int32), sources[rows], targets[rows], coefficients[rows, fits]


@njit(nogil=True, cache=True)
def _gram(
    columns: Sparse,
    x: Sparse,
    samples: Samples,
    bands: Bands,
    used: np.ndarray,
    local: np.ndarray,
    starts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The second moments of sources that share a target: gram[cells[larger, smaller], fit].

    Sources that never occur together keep row 0, which is all zeros.
    """
    cells, wanted = np.full((len(used), len(used)), UNWANTED, np.int32), 0
    for target in range(len(starts) - 1):
        for first in range(starts[target], starts[target + 1]):
            for second in range(starts[target], first + 1):
                wanted += cells[local[first], local[second]] == UNWANTED
                cells[local[first], local[second]] = WANTED
    # Only the rows that are written take memory.
    gram, filled = np.empty((wanted + 1, bands.kernel.shape[1])), 1
    gram[0] = 0
    row_of = np.full(len(columns.starts) - 1, UNWANTED, np.int32)
    for index, source in enumerate(used):
        for other in range(index + 1):
            row_of[used[other]] = cells[index, other]
        for entry in range(columns.starts[source], columns.starts[source + 1]):
            sample = columns.indices[entry]
            factor, slot = columns.values[entry] * samples.weights[sample], samples.slots[sample]
            for at in range(x.starts[sample], x.starts[sample + 1]):
                row = row_of[x.indices[at]]
                if row == WANTED:
                    row = row_of[x.indices[at]] = filled
                    gram[row] = 0
                    filled += 1
                if row != UNWANTED:
                    add_band(gram, np.uint32(row), factor * x.values[at], bands, slot)
        for other in range(index + 1):
            cells[index, other] = row_of[used[other]]
    return cells, gram


@njit(nogil=True, cache=True)
def _solve_all(
    cells: np.ndarray, gram: np.ndarray, local: np.ndarray, starts: np.ndarray, excess: np.ndarray
) -> np.ndarray:
    coefficients = np.zeros_like(excess)
    for target in range(len(starts) - 1):
        first, size = starts[target], starts[target + 1] - starts[target]
        own_cells = np.empty((size, size), np.uint32)
        for one in range(size):
            for other in range(one + 1):
                cell = cells[local[first + one], local[first + other]]
                own_cells[one, other] = own_cells[other, one] = cell
        members, work = np.empty((2, size), np.uint32), np.empty((7, size))
        factor, active_rows = np.empty((size, size)), np.empty((size, size))
        for fit in range(excess.shape[1]):
            _solve_one(
                own_cells,
                gram,
                fit,
                excess,
                first,
                coefficients,
                members,
                work,
                factor,
                active_rows,
            )
    return coefficients


@njit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _solve_one(
    cells: np.ndarray,
    gram: np.ndarray,
    fit: int,
    excess: np.ndarray,
    first: int,
    coefficients: np.ndarray,
    members: np.ndarray,
    work: np.ndarray,
    factor: np.ndarray,
    active_rows: np.ndarray,
) -> None:
    """Lawson and Hanson's active-set method for min a'Ga / 2 - q'a with a >= 0.

    G is scaled to a unit diagonal, and `factor` is the Cholesky factor of its active part.
    """
    candidates, active = members[0], members[1]
    scale, q, gradient = work[0], work[1], work[2]
    current, trial, forward = work[3], work[4], work[5]
    size = count = factored = 0
    for member in range(len(cells)):
        diagonal = gram[cells[member, member], fit]
        if excess[first + member, fit] > 0 and diagonal > 0:
            candidates[size], scale[size] = member, 1 / np.sqrt(diagonal)
            q[size] = excess[first + member, fit] * scale[size]
            size += 1

    for _ in range(10 * size):
        for index in range(size):
            gradient[index] = q[index] * (1 - TOLERANCE)
        for row in range(count):
            for index in range(size):
                gradient[index] -= current[row] * active_rows[row, index]
        best, steepest = -1, 0.0
        for index in range(size):
            if gradient[index] > TIE * steepest:
                best, steepest = index, gradient[index]
        if best < 0:
            break
        for index in range(size):
            moment = gram[cells[candidates[best], candidates[index]], fit]
            active_rows[count, index] = moment * scale[best] * scale[index]
        active_rows[count, best] = 1 + RIDGE
        active[count], current[count] = best, 0.0
        count += 1

        while True:
            for row in range(factored, count):
                _extend(factor, forward, active_rows, active, q, row)
            factored = count
            for row in range(count):
                trial[row] = forward[row]
            for row in range(count - 1, -1, -1):
                trial[row] *= factor[row, row]
                for column in range(row):
                    trial[column] -= trial[row] * factor[row, column]
            step, leaving = np.inf, -1
            for row in range(count):
                if trial[row] <= 0 and current[row] / (current[row] - trial[row]) < step:
                    step, leaving = current[row] / (current[row] - trial[row]), row
            for row in range(count):
                current[row] += min(step, 1.0) * (trial[row] - current[row])
            if leaving < 0:
                break
            count, factored = count - 1, leaving
            for row in range(leaving, count):
                active[row], current[row] = active[row + 1], current[row + 1]
                for index in range(size):
                    active_rows[row, index] = active_rows[row + 1, index]

    for row in range(count):
        value = max(current[row], 0.0) * scale[active[row]]
        coefficients[first + candidates[active[row]], fit] = value


@njit(inline="always")
def _extend(
    factor: np.ndarray,
    forward: np.ndarray,
    active_rows: np.ndarray,
    active: np.ndarray,
    q: np.ndarray,
    row: int,
) -> None:
    """One more row of the factor and of the forward solve. The diagonal holds reciprocals."""
    pivot, remainder = 1 + RIDGE, q[active[row]]
    for column in range(row):
        value = active_rows[row, active[column]]
        for inner in range(column):
            value -= factor[row, inner] * factor[column, inner]
        factor[row, column] = value * factor[column, column]
        pivot -= factor[row, column] ** 2
        remainder -= factor[row, column] * forward[column]
    factor[row, row] = 1 / np.sqrt(max(pivot, RIDGE))
    forward[row] = remainder * factor[row, row]
