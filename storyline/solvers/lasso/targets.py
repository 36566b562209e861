"""Solves the screened lassos of some targets, as non-negative quadratic programmes."""

import numpy as np
from numba import njit

from storyline.solvers.lasso.moments import TIE, Sparse

RIDGE = 1e-11
"""Added to the diagonal, relatively, so that columns that depend on each other can be factored."""

TOLERANCE = 1e-9
"""A source enters if it would gain more than this share of its excess."""


@njit(nogil=True, cache=True)
def solve_targets(
    cells: Sparse, gram: np.ndarray, candidates: Sparse, excess: np.ndarray, span: tuple[int, int]
) -> np.ndarray:
    """The coefficients of some targets' candidates, by fit.

    `cells` is a lower triangle whose values are rows of `gram`; row 0 of that is all zeros.
    `candidates` lists each target's sources in order, and its values are rows of `excess`.
    """
    starts = candidates.starts.astype(np.int64)
    coefficients = np.zeros((starts[span[1]] - starts[span[0]], excess.shape[1]))
    row_of = np.zeros(len(cells.starts), np.uint32)
    for target in range(*span):
        first, size = starts[target], starts[target + 1] - starts[target]
        sources, rows = candidates.indices[first : first + size], candidates.values[first:]
        own_cells = np.empty((size, size), np.uint32)
        for one, source in enumerate(sources):
            for at in range(cells.starts[source], cells.starts[source + 1]):
                row_of[cells.indices[at]] = cells.values[at]
            for other in range(one + 1):
                own_cells[one, other] = own_cells[other, one] = row_of[sources[other]]
            for at in range(cells.starts[source], cells.starts[source + 1]):
                row_of[cells.indices[at]] = 0
        solution = coefficients[first - starts[span[0]] :]
        members, work = np.empty((2, size), np.uint32), np.empty((6, size))
        factor, active_rows = np.empty((size, size)), np.empty((size, size))
        for fit in range(excess.shape[1]):
            _solve_one(
                own_cells, gram, excess, rows, fit, solution, members, work, factor, active_rows
            )
    return coefficients


@njit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _solve_one(
    cells: np.ndarray,
    gram: np.ndarray,
    excess: np.ndarray,
    rows: np.ndarray,
    fit: int,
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
        if excess[rows[member], fit] > 0 and diagonal > 0:
            candidates[size], scale[size] = member, 1 / np.sqrt(diagonal)
            q[size] = excess[rows[member], fit] * scale[size]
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
        coefficients[candidates[active[row]], fit] = value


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
