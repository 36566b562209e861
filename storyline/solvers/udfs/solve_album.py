"""`solve_album`: the events of an album's units, by the ILP of Bosselut et al. (2016).

docs/album-udf.md describes the arguments and the result.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import pairwise
from typing import Any, get_args

import numpy as np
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

_PAIRS = ["transitions", "precedences"]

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
    columns = [affinities, similarities, transitions, precedences]
    rows = pa.table(
        [*columns, precedence_weight, solver, time_limit],
        ["affinities", "similarities", "transitions", "precedences", "weight", "solver", "limit"],
    )
    is_album = pc.list_value_length(affinities).fill_null(0).to_numpy() > 0
    if not is_album.any():
        return pa.nulls(len(rows))
    # Rows with and without event pairs may take turns, and each kind is solved together.
    has_pairs = precedences.is_valid().to_numpy()
    kinds = np.flatnonzero(is_album & ~has_pairs), np.flatnonzero(is_album & has_pairs)
    jobs = (job for kind in kinds if len(kind) for job in _jobs(rows, kind))
    try:
        parts = list(executor.map(solve_batch, *zip(*jobs, strict=True)))
    except ValueError as error:
        raise StorylineError(f"solve_album: {error}") from error
    solved = Solutions(*map(np.concatenate, zip(*parts, strict=True)))
    labels = pa.ListArray.from_arrays(
        np.append(0, solved.unit_counts.cumsum()),
        pa.StructArray.from_arrays([solved.unit, solved.event], ["unit", "event"]),
    )
    result = pa.StructArray.from_arrays([labels, *solved[3:]], ["labels", *Solutions._fields[3:]])
    place = np.zeros(len(rows), np.int64)
    place[np.concatenate(kinds)] = np.arange(len(result))
    return result.take(pa.array(place, mask=~is_album))


def _jobs(table: pa.Table, chosen: Integers) -> Iterator[tuple[Batch, Solver, float]]:
    """Batches of the `chosen` rows that share their event pairs, solver and limit, as most do."""
    rows = table.drop_columns(_PAIRS).take(chosen)
    options = rows.select(["solver", "limit"])
    if len(chosen) > 1 and not (
        options[1:].equals(options[:-1]) and all(_are_alike(table[name], chosen) for name in _PAIRS)
    ):
        for half in np.array_split(chosen, 2):
            yield from _jobs(table, half)
        return
    solver, limit = rows["solver"][0].as_py(), rows["limit"][0].as_py()
    if solver not in get_args(Solver):
        raise unknown("solver", str(solver), get_args(Solver))
    if limit is None or not limit > 0:
        raise ValueError("time_limit must be a positive number of seconds.")
    weights = _scores("precedence_weight", rows["weight"].to_numpy())
    pairs = [_event_pairs(table.slice(chosen[0], 1), name) for name in _PAIRS]
    sizes = pc.list_value_length(rows["affinities"]).to_numpy().astype(np.int64)
    is_temporal = pc.struct_field(pc.list_flatten(rows["affinities"]), "temporal").fill_null(False)
    temporal = np.add.reduceat(is_temporal.to_numpy(), sizes.cumsum() - sizes, dtype=np.int64)
    job = np.minimum(temporal**2 + PAIRS_PER_AFFINITY * sizes, JOB_SIZE).cumsum() // JOB_SIZE
    for first, last in pairwise([0, *np.flatnonzero(np.diff(job)) + 1, len(rows)]):
        lists = *_fields(rows[first:last], "affinities"), *_fields(rows[first:last], "similarities")
        yield Batch._make([*lists, *pairs, weights[first:last]]), solver, limit


def _are_alike(column: pa.ChunkedArray, chosen: Integers) -> bool:
    """Whether the `chosen` rows hold one list. Arrow's own comparison takes ten times as long."""
    lengths = pc.list_value_length(column).fill_null(0).to_numpy()
    if np.ptp(lengths[chosen]):
        return False
    if not lengths[chosen[0]]:
        return True
    is_whole = lengths[chosen].sum() == lengths.sum()
    entries = pc.list_flatten(column if is_whole else column.take(chosen))
    fields = (field.to_numpy().reshape(len(chosen), -1) for field in entries.flatten())
    return all((values == values[0]).all() for values in fields)


def _fields(rows: pa.Table, name: str) -> list[Any]:
    """Where each row's list starts, and then an array per field. A NULL list is an empty one."""
    column = rows[name].combine_chunks()
    entries = column.flatten()
    arrays = [np.append(0, column.value_lengths().fill_null(0).to_numpy().cumsum(dtype=np.int64))]
    for field, values in zip(entries.type.names, entries.flatten(), strict=True):
        if values.null_count:
            raise ValueError(f"{name} has an entry whose {field} is NULL. Filter such rows out.")
        # Writable, or numba would compile the kernels again for read-only arrays.
        array = values.to_numpy(zero_copy_only=False, writable=True)
        arrays.append(_scores(f"each score of {name}", array) if field == "score" else array)
    return arrays


def _scores(subject: str, values: np.ndarray) -> np.ndarray:
    if not np.all((values >= 0) & (values <= MAX_SCORE)):
        raise ValueError(f"{subject} must be a number from 0 to {MAX_SCORE:g}.")
    return values.copy()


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
