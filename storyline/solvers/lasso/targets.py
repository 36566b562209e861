"""Solves the screened lassos of some targets, as non-negative quadratic programmes."""

from itertools import pairwise

import numpy as np

from storyline.runtime.compiling import njit
from storyline.solvers.lasso.moments import Sparse

TIE = 1 + 1e-9
"""A value must beat another by this factor, so that rounding never decides an edge."""

RIDGE = 1e-11
"""Added to the diagonal, relatively, so that columns that depend on each other can be factored."""

TOLERANCE = 1e-9
"""A source enters if it would gain more than this share of its excess."""


def solve_targets(
    cells: Sparse,
    gram: np.ndarray,
    candidates: Sparse,
    excess: np.ndarray,
    is_own: np.ndarray,
    targets: slice,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The positive coefficients of some targets: their rows of `excess`, fits and values.

    `cells` is a lower triangle whose values are rows of `gram`; row 0 of that is all zeros.
    `candidates` lists each target's sources in order, and its values are rows of `excess`.
    The candidates that `is_own` marks are solved without the others.
    """
    starts = candidates.starts[targets.start : targets.stop + 1].astype(np.int64)
    sources, rows = (each[starts[0] : starts[-1]] for each in candidates[1:])
    row_of = np.zeros(len(cells.starts), np.uint32)

    def solved(chosen: slice | np.ndarray) -> np.ndarray:
        own_excess = excess[rows[chosen]]
        size, solution = len(own_excess), np.zeros_like(own_excess)
        own_cells = np.empty((size, size), np.uint32)
        _gather_cells(cells, sources[chosen], row_of, own_cells)
        scratch = (np.empty((2, size), np.uint32), np.empty((6, size)), *np.empty((2, size, size)))
        _solve_fits(own_cells, gram, own_excess, solution, *scratch)
        return solution

    coefficients = np.zeros((len(rows), excess.shape[1]))
    for start, stop in pairwise(np.unique(starts - starts[0])):
        coefficients[start:stop] = solved(slice(start, stop))
        own = start + np.flatnonzero(is_own[rows[start:stop]])
        if 0 < len(own) < stop - start:
            coefficients[own] = solved(own)
    found, fits = np.nonzero(coefficients > 0)
    return rows[found], fits, coefficients[found, fits]


@njit(nogil=True, cache=True)
def _gather_cells(
    cells: Sparse, sources: np.ndarray, row_of: np.ndarray, own_cells: np.ndarray
) -> None:
    for one in range(len(sources)):
        start, stop = cells.starts[sources[one]], cells.starts[sources[one] + 1]
        for at in range(start, stop):
            row_of[cells.indices[at]] = cells.values[at]
        for other in range(one + 1):
            own_cells[one, other] = own_cells[other, one] = row_of[sources[other]]
        for at in range(start, stop):
            row_of[cells.indices[at]] = 0


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _solve_fits(
    cells: np.ndarray,
    gram: np.ndarray,
    excess: np.ndarray,
    coefficients: np.ndarray,
    members: np.ndarray,
    work: np.ndarray,
    factor: np.ndarray,
    active_rows: np.ndarray,
) -> None:
    """Lawson and Hanson's active-set method for min a'Ga / 2 - q'a with a >= 0, for each fit.

    G is scaled to a unit diagonal, and `factor` is the Cholesky factor of its active part.
    """
    candidates, active = members[0], members[1]
    scale, q, gradient = work[0], work[1], work[2]
    current, trial, forward = work[3], work[4], work[5]
    for fit in range(excess.shape[1]):
        size = count = factored = 0
        for member in range(len(cells)):
            diagonal = gram[cells[member, member], fit]
            if excess[member, fit] > 0 and diagonal > 0:
                candidates[size], scale[size] = member, 1 / np.sqrt(diagonal)
                q[size] = excess[member, fit] * scale[size]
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
                    current[row] += (step if step < 1 else 1.0) * (trial[row] - current[row])
                if leaving < 0:
                    break
                count, factored = count - 1, leaving
                for row in range(leaving, count):
                    active[row], current[row] = active[row + 1], current[row + 1]
                    for index in range(size):
                        active_rows[row, index] = active_rows[row + 1, index]

        for row in range(count):
            value = current[row] * scale[active[row]]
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
        pivot -= factor[row, column] * factor[row, column]
        remainder -= factor[row, column] * forward[column]
    factor[row, row] = 1 / np.sqrt(pivot if pivot > RIDGE else RIDGE)
    forward[row] = remainder * factor[row, row]
