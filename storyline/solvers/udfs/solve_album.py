"""`solve_album`: the events of an album's units, by the ILP of Bosselut et al. (2016).

docs/album-udf.md describes the arguments and the result.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import pairwise
from typing import Any, get_args

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from storyline.errors import StorylineError, unknown
from storyline.solvers.album.batch import Solutions, solve_batch
from storyline.solvers.album.lists import MAX_EVENTS, Batch, EventPairs
from storyline.solvers.album.problem import Integers, Solver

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

OWN = ["affinities", "similarities", "weight"]
SHARED = ["transitions", "precedences", "solver", "limit"]
"""The arguments that albums must have in common to be solved together."""

MAX_SCORE = 1e100
# A job holds albums until they have this many pairs of temporal affinities. Any affinity counts
# as a few pairs.
JOB_SIZE, PAIRS_PER_AFFINITY = 1_000_000, 10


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
    albums = pa.table([affinities, similarities, precedence_weight], OWN)
    shared = pa.table([transitions, precedences, solver, time_limit], SHARED)
    return solved(executor, albums, _alike(albums, shared))


def solved(
    executor: Executor, albums: pa.Table, groups: Iterable[tuple[pa.Table, pa.Table]]
) -> pa.Array:
    """A result per row of `albums`. `groups` has them in runs, each with the row that it shares."""
    is_album = _has_affinities(albums)
    if not is_album.any():
        return pa.nulls(len(albums))
    jobs = (job for rows, shared in groups for job in _jobs(rows, shared))
    try:
        parts = list(executor.map(solve_batch, *zip(*jobs, strict=True)))
    except ValueError as error:
        raise StorylineError(f"solve_album: {error}") from error
    found = Solutions(*map(np.concatenate, zip(*parts, strict=True)))
    labels = pa.ListArray.from_arrays(
        to_arrow(np.append(0, found.unit_counts.cumsum())),
        pa.StructArray.from_arrays([*map(to_arrow, (found.unit, found.event))], ["unit", "event"]),
    )
    fields = [labels, *map(to_arrow, found[3:])]
    result = pa.StructArray.from_arrays(fields, ["labels", *Solutions._fields[3:]])
    rows = pl.Series(is_album.cumsum() - 1).set(pl.Series(~is_album), None)
    return result.take(rows.to_arrow())


def to_numpy(values: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """Through Polars, since Arrow's own conversions first import pandas, which is slow.

    Writable, or numba would compile the kernels again for read-only arrays.
    """
    return pl.Series(values).to_numpy(writable=True)


def to_arrow(values: np.ndarray) -> pa.Array:
    return pl.Series(values.tolist() if values.dtype == object else values).to_arrow()


def list_lengths(lists: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """A NULL list is an empty one."""
    return pl.Series(pc.list_value_length(lists)).fill_null(0).cast(pl.Int64).to_numpy()


def _has_affinities(albums: pa.Table) -> np.ndarray:
    return list_lengths(albums["affinities"]) > 0


def _alike(albums: pa.Table, shared: pa.Table) -> Iterator[tuple[pa.Table, pa.Table]]:
    if shared[1:].equals(shared[:-1]):
        yield albums, shared[:1]
    else:
        half = len(albums) // 2
        yield from _alike(albums[:half], shared[:half])
        yield from _alike(albums[half:], shared[half:])


def _jobs(rows: pa.Table, shared: pa.Table) -> Iterator[tuple[Batch, Solver, float]]:
    rows = rows.filter(to_arrow(_has_affinities(rows)))
    if not len(rows):
        return
    solver, limit = shared["solver"][0].as_py(), shared["limit"][0].as_py()
    if solver not in get_args(Solver):
        raise unknown("solver", str(solver), get_args(Solver))
    if limit is None or not limit > 0:
        raise ValueError("time_limit must be a positive number of seconds.")
    weights = _scores("precedence_weight", to_numpy(rows["weight"]))
    pairs = _event_pairs(shared, "transitions"), _event_pairs(shared, "precedences")
    sizes = list_lengths(rows["affinities"])
    is_temporal = pc.struct_field(pc.list_flatten(rows["affinities"]), "temporal")
    is_temporal = pl.Series(is_temporal).fill_null(False).to_numpy()
    temporal = np.add.reduceat(is_temporal, sizes.cumsum() - sizes, dtype=np.int64)
    job = np.minimum(temporal**2 + PAIRS_PER_AFFINITY * sizes, JOB_SIZE).cumsum() // JOB_SIZE
    for first, last in pairwise([0, *np.flatnonzero(np.diff(job)) + 1, len(rows)]):
        lists = *_fields(rows[first:last], "affinities"), *_fields(rows[first:last], "similarities")
        yield Batch._make([*lists, *pairs, weights[first:last]]), solver, limit


def _fields(rows: pa.Table, name: str) -> list[Any]:
    """Where each row's list starts, and then an array per field."""
    column = rows[name].combine_chunks()
    entries = column.flatten()
    arrays = [np.append(0, list_lengths(column).cumsum())]
    for field, values in zip(entries.type.names, entries.flatten(), strict=True):
        if values.null_count:
            raise ValueError(f"{name} has an entry whose {field} is NULL. Filter such rows out.")
        array = to_numpy(values)
        arrays.append(_scores(f"each score of {name}", array) if field == "score" else array)
    return arrays


def _scores(subject: str, values: np.ndarray) -> np.ndarray:
    if not np.all((values >= 0) & (values <= MAX_SCORE)):
        raise ValueError(f"{subject} must be a number from 0 to {MAX_SCORE:g}.")
    return values


def _event_pairs(row: pa.Table, name: str) -> EventPairs:
    _, source, target, score = _fields(row, name)
    ids: Integers = np.union1d(source, target).astype(np.int64)
    if len(ids) > MAX_EVENTS:
        raise ValueError(f"{name} names {len(ids):,} events; the limit is {MAX_EVENTS:,}.")
    scores = np.full((len(ids) + 1, len(ids) + 1), -1.0)
    scores[ids.searchsorted(source), ids.searchsorted(target)] = score
    if np.count_nonzero(scores >= 0) < len(score):
        raise ValueError(f"{name} lists a pair of events twice. Aggregate them first.")
    return EventPairs(ids, scores.clip(min=0))
