"""Many albums at once, from unordered lists of ids and scores.

A typical album takes microseconds, far less than Python would need to hand it over, so one kernel
assembles and presolves a whole batch. The few albums that it leaves go to `solve`.
"""

from functools import cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from storyline.solvers.album.dual import CLOSED, descend
from storyline.solvers.album.paths import climb, helper, kernel, prepare, zeros
from storyline.solvers.album.problem import Album, Flags, Floats, Integers, Solution, Solver
from storyline.solvers.album.solve import solve

MAX_UNITS, MAX_EVENTS = 20_000, 1000
# The batch reads no clock, so it takes only albums with at most this many pair scores, and
# gives them few passes.
QUICK_WORK, QUICK_PASSES = 100_000, 10

_TOO_LARGE = "an album may have 20,000 units and 1,000 events. Merge units, or split it."


class EventPairs(NamedTuple):
    """Scores of pairs of the ascending `ids`. A last row and column of zeros serve other ids."""

    ids: Integers
    scores: Floats


class Batch(NamedTuple):
    """Album n owns the affinities from starts[n] to starts[n + 1], and likewise its links."""

    starts: Integers
    unit: Integers
    event: Integers
    score: Floats
    temporal: Flags
    link_starts: Integers
    link_unit: Integers
    link_score: Floats
    transitions: EventPairs
    precedences: EventPairs
    precedence_weights: Floats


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
    _compile()
    started = perf_counter()
    count = len(batch.precedence_weights)
    ends, (unit, event) = np.zeros(count + 1, np.int64), np.empty((2, len(batch.unit)), np.int64)
    objective = np.full(count, np.nan)
    _presolve(batch, ends, unit, event, objective)
    solved = Solutions(
        np.diff(ends),
        unit[: ends[-1]],
        event[: ends[-1]],
        np.full(count, "presolve", object),
        np.full(count, "optimal", object),
        objective,
        np.zeros(count),
        np.full(count, (perf_counter() - started) / count),
    )
    for n in np.flatnonzero(np.isnan(objective)).tolist():
        album, _, events = assemble(batch, n)
        solution = solve(album, solver, time_limit)
        event[ends[n] : ends[n + 1]] = events[solution.labels]
        for field in Solution._fields[1:]:
            getattr(solved, field)[n] = getattr(solution, field)
    return solved


@kernel
def _presolve(
    batch: Batch, ends: Integers, unit: Integers, event: Integers, objective: Floats
) -> None:
    """Fill in every album's units, and the events and objective of those that are proved."""
    for n in range(len(objective)):
        album, units, events = assemble(batch, n)
        ends[n + 1] = ends[n] + len(units)
        model, scale, labels = prepare(album)
        pairs, slots = len(units) * (len(units) - 1) // 2, model.role.shape[1]
        if pairs * slots * slots <= QUICK_WORK:
            scores, members = zeros(len(units), len(events)), np.empty(len(units), np.int64)
            for i in range(len(units)):
                members[i] = i
                for k in range(len(events)):
                    scores[i, k] = model.scores[i, k]
            messages = zeros(2 * pairs, slots).reshape(pairs, 2, slots)
            _, value, state, _ = descend(
                model,
                scores,
                members,
                messages,
                labels,
                climb(model, labels),
                np.int64(QUICK_PASSES),
            )
            if state == CLOSED:
                objective[n] = value * scale
        for i in range(len(units)):
            unit[ends[n] + i], event[ends[n] + i] = units[i], events[labels[i]]


@kernel
def assemble(batch: Batch, n: int) -> tuple[Album, Integers, Integers]:
    """Album n, and the ids of its units and events."""
    first, last = batch.starts[n], batch.starts[n + 1]
    units, events = _distinct(batch.unit[first:last]), _distinct(batch.event[first:last])
    if len(events) > MAX_EVENTS:
        raise ValueError(_TOO_LARGE)
    # A last column is for the unit's similarity.
    scores, seen = zeros(len(units), len(events)), zeros(len(units), len(events) + 1)
    temporal = np.empty(scores.shape, np.bool_)
    for entry in range(first, last):
        i, k = _place(units, batch.unit[entry]), _place(events, batch.event[entry])
        if seen[i, k]:
            raise ValueError("affinities lists a unit's event twice. Aggregate them first.")
        scores[i, k], seen[i, k] = batch.score[entry], 1 + batch.temporal[entry]
    for i in range(len(units)):
        for k in range(len(events)):
            temporal[i, k] = seen[i, k] == 2

    similarity = zeros(1, len(units))[0]
    for entry in range(batch.link_starts[n], batch.link_starts[n + 1]):
        i = _place(units, batch.link_unit[entry])
        if i == len(units) or units[i] != batch.link_unit[entry]:
            raise ValueError("similarities has a unit that affinities lacks. List it there too.")
        if seen[i, -1]:
            raise ValueError("similarities lists a unit twice. Aggregate them first.")
        similarity[i], seen[i, -1] = batch.link_score[entry], 1
    transition = _among(batch.transitions, events, np.float64(1))
    precedence = _among(batch.precedences, events, batch.precedence_weights[n])
    return Album(scores, temporal, similarity[:-1], transition, precedence), units, events


@helper
def _place(ascending: Integers, wanted: int) -> int:
    """As np.searchsorted. That and np.unique would add seconds to the first run's compilation."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ascending[middle] < wanted else (low, middle)
    return low


@helper
def _distinct(ids: Integers) -> Integers:
    found, count = np.empty(len(ids), np.int64), 0
    for each in ids:
        place = _place(found[:count], each)
        if place == count or found[place] != each:
            for later in range(count, place, -1):
                found[later] = found[later - 1]
            found[place] = each
            count += 1
            if count > MAX_UNITS:
                raise ValueError(_TOO_LARGE)
    return found[:count]


@helper
def _among(pairs: EventPairs, events: Integers, weight: float) -> Floats:
    index, scores = np.empty(len(events), np.int64), np.empty((len(events), len(events)))
    for k in range(len(events)):
        place = _place(pairs.ids, events[k])
        is_listed = place < len(pairs.ids) and pairs.ids[place] == events[k]
        index[k] = place if is_listed else len(pairs.ids)
    for k in range(len(events)):
        for m in range(len(events)):
            scores[k, m] = weight * pairs.scores[index[k], index[m]]
    return scores


@cache
def _compile() -> None:
    """Compile or load the kernel, so that no album's seconds include that."""
    ids, scores = np.zeros(0, np.int64), np.zeros(0)
    pairs = EventPairs(ids, np.zeros((1, 1)))
    nothing = Batch(ids, ids, ids, scores, ids > 0, ids, ids, scores, pairs, pairs, scores)
    _presolve(nothing, ids, ids, ids, scores)
