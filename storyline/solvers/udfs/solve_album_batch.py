"""`solve_album_batch`: `solve_album` for a list of albums that share their pairs of events.

DuckDB hands a function a copy of each argument for every row. For short albums, copying the pairs
takes several times as long as solving.
"""

from concurrent.futures import Executor

import numpy as np
import pyarrow as pa

from storyline.solvers.udfs import solve_album as one

_AFFINITIES, _SIMILARITIES, _TRANSITIONS, _PRECEDENCES, _WEIGHT, *_OPTIONS = one.PARAMETERS
PARAMETERS = (
    f"STRUCT(album BIGINT, affinities {_AFFINITIES}, similarities {_SIMILARITIES}, "
    f"weight {_WEIGHT})[]",
    _TRANSITIONS,
    _PRECEDENCES,
    *_OPTIONS,
)
RETURNS = f"STRUCT(album BIGINT, solution {one.RETURNS})[]"


def call(
    executor: Executor,
    batches: pa.ChunkedArray,
    transitions: pa.ChunkedArray,
    precedences: pa.ChunkedArray,
    solver: pa.ChunkedArray,
    time_limit: pa.ChunkedArray,
) -> pa.Array:
    shared = pa.table([transitions, precedences, solver, time_limit], one.SHARED)
    sizes = one.list_lengths(batches)
    starts = np.append(0, sizes.cumsum())
    ids, *own = batches.combine_chunks().flatten().flatten()
    albums = pa.table(own, one.OWN)
    groups = ((albums[starts[n] : starts[n + 1]], shared.slice(n, 1)) for n in range(len(sizes)))
    solutions = one.solved(executor, albums, groups)
    results = pa.StructArray.from_arrays([ids, solutions], ["album", "solution"])
    return pa.ListArray.from_arrays(one.to_arrow(starts), results)
