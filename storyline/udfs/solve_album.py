"""`solve_album`: the events of an album's units, by the ILP of Bosselut et al. (2016).

docs/album-udf.md describes the arguments and the result.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import chain, pairwise
from typing import Any, NamedTuple, get_args

import numpy as np
import pyarrow as pa

from storyline.errors import StorylineError, unknown
from storyline.solvers.album.problem import Album, Floats, Integers, Solution, Solver
from storyline.solvers.album.solve import solve

_EVENT_PAIRS = "STRUCT(source INTEGER, target INTEGER, score DOUBLE)[]"
PARAMETERS = (
    "STRUCT(unit BIGINT, event BIGINT, score DOUBLE, temporal BOOLEAN)[]",
    "STRUCT(unit BIGINT, score DOUBLE)[]",
    _EVENT_PAIRS,
    _EVENT_PAIRS,
    "DOUBLE",
    "VARCHAR",
    "DOUBLE",
)
RETURNS = (
    "STRUCT(labels STRUCT(unit BIGINT, event BIGINT)[], solver VARCHAR, status VARCHAR, "
    "objective DOUBLE, gap DOUBLE, seconds DOUBLE)"
)

MAX_UNITS, MAX_EVENTS, MAX_SCORE = 20_000, 1000, 1e100
# A job holds albums until their pairs of units pass this; each album counts for some at least.
JOB_PAIRS, ALBUM_PAIRS = 60_000, 500


class EventPairs(NamedTuple):
    """Scores of pairs of the ascending `ids`. A last row and column of zeros serve other ids."""

    ids: Integers
    scores: Floats

    def among(self, events: Integers) -> Floats:
        last = np.searchsorted(self.ids, events, side="right")
        index = np.where(last > np.searchsorted(self.ids, events), last - 1, -1)
        return self.scores.take(index, axis=0).take(index, axis=1)


class Request(NamedTuple):
    """One row of arguments, each list as one array per field."""

    affinities: list[Any]
    similarities: list[Any]
    transitions: EventPairs
    precedences: EventPairs
    precedence_weight: float
    solver: Solver
    time_limit: float


def call(
    executor: Executor,
    affinities: pa.ChunkedArray,
    similarities: pa.ChunkedArray,
    transitions: pa.ChunkedArray,
    precedences: pa.ChunkedArray,
    precedence_weight: pa.ChunkedArray,
    solver: pa.ChunkedArray,
    time_limit: pa.ChunkedArray,
) -> pa.Array:
    rows = zip(
        _lists("affinities", affinities.combine_chunks()),
        _lists("similarities", similarities.combine_chunks()),
        _event_pairs("transitions", transitions.combine_chunks()),
        _event_pairs("precedences", precedences.combine_chunks()),
        precedence_weight.to_pylist(),
        solver.to_pylist(),
        time_limit.to_pylist(),
        strict=True,
    )
    requests = [Request(*row) for row in rows]
    is_empty = [len(request.affinities[0]) == 0 for request in requests]
    jobs = _jobs([request for request in requests if len(request.affinities[0])])
    return _result(list(chain.from_iterable(executor.map(_solve_all, jobs))), is_empty)


def _lists(name: str, column: pa.ListArray) -> list[list[Any]]:
    """Per row, an array per field. A NULL list is an empty one."""
    entries = column.flatten()
    fields = dict(zip(entries.type.names, entries.flatten(), strict=True))
    for field, values in fields.items():
        if values.null_count:
            raise _refusal(f"{name} has an entry whose {field} is NULL. Filter such rows out.")
    arrays = {field: values.to_numpy(zero_copy_only=False) for field, values in fields.items()}
    if not np.all((arrays["score"] >= 0) & (arrays["score"] <= MAX_SCORE)):
        raise _refusal(f"the scores of {name} must be numbers from 0 to {MAX_SCORE:g}.")
    ends = np.cumsum(column.value_lengths().fill_null(0).to_numpy()).tolist()
    return [[array[a:b] for array in arrays.values()] for a, b in pairwise([0, *ends])]


def _event_pairs(name: str, column: pa.ListArray) -> Iterator[EventPairs]:
    """Per row, the matrix. Rows mostly repeat the one before, and then share it."""
    if len(column) > 1 and column[1:].equals(column[:-1]):
        yield from [*_event_pairs(name, column[:1])] * len(column)
        return
    for source, target, score in _lists(name, column):
        ids, index = np.unique(np.concatenate([source, target]), return_inverse=True)
        if len(ids) > MAX_EVENTS:
            raise _refusal(f"{name} names {len(ids):,} events; the limit is {MAX_EVENTS:,}.")
        cells = index[: len(source)] * (len(ids) + 1) + index[len(source) :]
        shape = (len(ids) + 1, len(ids) + 1)
        yield EventPairs(ids, _table(shape, cells, score, f"{name} lists a pair of events"))


def _table(shape: tuple[int, ...], cells: Integers, scores: Floats, subject: str) -> Floats:
    table = np.full(shape, -1.0)
    table.put(cells, scores)
    if np.count_nonzero(table >= 0) < len(cells):
        raise _refusal(f"{subject} twice. Aggregate the duplicates first.")
    return np.maximum(table, 0.0, out=table)


def _jobs(requests: list[Request]) -> Iterator[list[Request]]:
    job, pairs = [], 0
    for request in requests:
        if request.solver not in get_args(Solver):
            raise unknown("solver", str(request.solver), get_args(Solver))
        if request.time_limit is None or not request.time_limit > 0:
            raise _refusal("time_limit must be a positive number of seconds.")
        if request.precedence_weight is None or not 0 <= request.precedence_weight <= MAX_SCORE:
            raise _refusal(f"precedence_weight must be a number from 0 to {MAX_SCORE:g}.")
        job.append(request)
        # Builds list a few events per unit, so this is near the number of pairs.
        pairs += ALBUM_PAIRS + (len(request.affinities[0]) // 4) ** 2
        if pairs >= JOB_PAIRS:
            yield job
            job, pairs = [], 0
    if job:
        yield job


def album_of(request: Request) -> tuple[Album, Integers, Integers]:
    """The solver's arrays, and the ids of their units and events."""
    unit, event, score, is_temporal = request.affinities
    units, events = _distinct(unit), _distinct(event)
    if len(units) > MAX_UNITS or len(events) > MAX_EVENTS:
        raise _refusal(
            f"an album has {len(units):,} units and {len(events):,} events; the limits are "
            f"{MAX_UNITS:,} and {MAX_EVENTS:,}. Merge units, or split the album."
        )
    cells = units.searchsorted(unit) * len(events) + events.searchsorted(event)
    scores = _table((len(units), len(events)), cells, score, "affinities lists a unit's event")
    temporal = np.zeros(scores.shape, bool)
    temporal.put(cells, is_temporal)

    unit, score = request.similarities
    cells = units.searchsorted(unit)
    if (strangers := unit[units.take(cells, mode="clip") != unit]).size:
        raise _refusal(f"unit {strangers[0]} has a similarity, so list it in affinities too.")
    similarity = _table(units.shape, cells, score, "similarities lists a unit")[:-1]
    precedence = request.precedence_weight * request.precedences.among(events)
    return (
        Album(scores, temporal, similarity, request.transitions.among(events), precedence),
        units,
        events,
    )


def _distinct(ids: Integers) -> Integers:
    # np.unique hashes first, which takes several times as long on lists this short.
    ids = np.sort(ids)
    return np.concatenate([ids[:1], ids[1:][ids[1:] != ids[:-1]]])


def _solve_all(requests: list[Request]) -> list[tuple[Integers, Integers, Solution]]:
    solved = []
    for request in requests:
        album, units, events = album_of(request)
        solution = solve(album, request.solver, request.time_limit)
        solved.append((units, events[solution.labels], solution))
    return solved


def _result(solved: list[tuple[Integers, Integers, Solution]], is_empty: list[bool]) -> pa.Array:
    if not solved:
        return pa.nulls(len(is_empty))
    units, events, solutions = zip(*solved, strict=True)
    labels = pa.ListArray.from_arrays(
        np.cumsum([0, *map(len, units)]),
        pa.StructArray.from_arrays(
            [np.concatenate(units), np.concatenate(events)], ["unit", "event"]
        ),
    )
    facts = ["solver", "status", "objective", "gap", "seconds"]
    result = pa.StructArray.from_arrays(
        [labels, *(pa.array([getattr(each, fact) for each in solutions]) for fact in facts)],
        ["labels", *facts],
    )
    skipped = np.array(is_empty)
    return result.take(pa.array(np.cumsum(~skipped) - 1, mask=skipped))


def _refusal(reason: str) -> StorylineError:
    return StorylineError(f"solve_album: {reason}")
