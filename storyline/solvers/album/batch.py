"""Many albums at once. Each goes to the cheapest method that proves it."""

from time import perf_counter
from typing import NamedTuple

import numpy as np

from storyline.solvers.album.lists import Batch, Numbered, numbered, owners
from storyline.solvers.album.problem import Flags, Floats, Integers, Solution, Solver
from storyline.solvers.album.unordered import solve_unordered
lazy from storyline.solvers.album import presolve
lazy from storyline.solvers.album.solve import solve

WIDEST_UNORDERED = 64
"""Events of an album. Albums that are solved side by side are padded to the widest."""


class Solutions(NamedTuple):
    """Album n has `unit_counts[n]` of the labels. The rest are `Solution`'s fields, per album."""

    unit_counts: Integers
    unit: Integers
    event: Integers
    solver: np.ndarray
    status: np.ndarray
    objective: Floats
    gap: Floats
    seconds: Floats


def solve_batch(batch: Batch, solver: Solver, time_limit: float) -> Solutions:
    """Raises ValueError for lists that do not make albums."""
    started = perf_counter()
    units, events, similarity = numbered(batch)
    count = len(batch.precedence_weights)
    labels, objective = np.empty(len(units.ids), np.int64), np.full(count, np.nan)
    is_unordered = np.add.reduceat(batch.temporal, batch.starts[:-1], dtype=np.int64) < 2
    is_unordered &= np.diff(events.starts) <= WIDEST_UNORDERED
    if is_unordered.any():
        rows = np.repeat(is_unordered, np.diff(units.starts))
        sizes = np.diff(units.starts)[is_unordered]
        labels[rows], objective[is_unordered] = solve_unordered(
            _scores(batch, units, events, is_unordered), similarity[rows], sizes.cumsum() - sizes
        )
    seconds, left = perf_counter() - started, {}

    if not is_unordered.all():
        presolve.compile_presolve()
        started = perf_counter()
        albums = presolve.albums_of(batch, units, events, similarity)
        presolve.presolve(albums, np.flatnonzero(~is_unordered), labels, objective)
        seconds += perf_counter() - started
        for n in np.flatnonzero(np.isnan(objective)).tolist():
            left[n] = solve(presolve.assemble(albums, n), solver, time_limit)
            labels[units.starts[n] : units.starts[n + 1]] = left[n].labels

    solved = Solutions(
        np.diff(units.starts),
        units.ids,
        events.ids[events.starts[owners(units.starts)] + labels],
        np.full(count, "presolve", object),
        np.full(count, "optimal", object),
        objective,
        np.zeros(count),
        np.full(count, seconds / count),
    )
    for n, solution in left.items():
        for field in Solution._fields[1:]:
            getattr(solved, field)[n] = getattr(solution, field)
    return solved


def _scores(batch: Batch, units: Numbered, events: Numbered, is_wanted: Flags) -> Floats:
    """The wanted albums' units by their events. Padding scores 0 and loses every tie."""
    album = owners(batch.starts)
    is_kept, is_row = is_wanted[album], np.repeat(is_wanted, np.diff(units.starts))
    row = (is_row.cumsum() - 1)[units.number[is_kept]]
    column = (events.number - events.starts[album])[is_kept]
    scores = np.zeros((is_row.sum(), column.max() + 1))
    scores[row, column] = batch.score[is_kept]
    return scores
