"""`transition_lasso(codes, pairs, kernel, families, penalty)`: see docs/lasso-udf.md."""

from concurrent.futures import Executor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from storyline.errors import StorylineError
from storyline.solvers.lasso.samples import Codes, Pairs, RepeatedPair, samples_of
from storyline.solvers.lasso.solve import Penalty, solve

PARAMETERS = (
    "STRUCT(item BIGINT, node BIGINT, value DOUBLE)[]",
    "STRUCT(source BIGINT, target BIGINT, lag BIGINT, gain DOUBLE, "
    "weight DOUBLE, slot BIGINT, person BIGINT)[]",
    "STRUCT(fit BIGINT, slot BIGINT, weight DOUBLE)[]",
    "STRUCT(node BIGINT, family BIGINT)[]",
    "STRUCT(constant DOUBLE, share DOUBLE, min_people BIGINT)",
)
RETURNS = "STRUCT(fit BIGINT, lag BIGINT, source BIGINT, target BIGINT, coefficient DOUBLE)[]"

_EDGE = pa.struct(
    [(name, pa.int64()) for name in ("fit", "lag", "source", "target")]
    + [("coefficient", pa.float64())]
)
Columns = dict[str, np.ndarray]


def call(
    executor: Executor,
    codes: pa.ChunkedArray,
    pairs: pa.ChunkedArray,
    kernel: pa.ChunkedArray,
    families: pa.ChunkedArray,
    penalty: pa.ChunkedArray,
) -> pa.Array:
    rows = zip(codes, pairs, kernel, families, penalty, strict=True)
    graphs = [_edges(executor, *row) for row in rows]
    offsets = np.cumsum([0, *map(len, graphs)], dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, pa.concat_arrays(graphs))


def _edges(
    executor: Executor,
    code_list: pa.ListScalar,
    pair_list: pa.ListScalar,
    kernel_list: pa.ListScalar,
    family_list: pa.ListScalar,
    penalty: pa.StructScalar,
) -> pa.StructArray:
    chosen = {name: value for name, value in (penalty.as_py() or {}).items() if value is not None}
    _check("penalty", {name: np.array(value) for name, value in chosen.items()}, *chosen)
    codes = _columns("codes", code_list, "value")
    pairs = _columns("pairs", pair_list, "gain", "weight")
    if not codes or not pairs:
        return pa.array([], _EDGE)

    items = _numbered(np.concatenate([codes["item"], pairs["source"], pairs["target"]]))[1]
    coded, sources, targets = np.split(items, np.cumsum([len(codes["item"]), len(pairs["source"])]))
    nodes, node_index = _numbered(codes["node"])
    lags, lag_index = _numbered(pairs["lag"])
    fits, slots, kernel = _kernel(_columns("kernel", kernel_list, "weight"), pairs["slot"])
    people = _numbered(pairs["person"])[1]
    numbered = Pairs(sources, targets, lag_index, pairs["gain"], pairs["weight"], slots, people)
    try:
        samples = samples_of(
            Codes(coded, node_index, codes["value"]), numbered, len(nodes), len(lags)
        )
    except RepeatedPair:
        raise StorylineError("transition_lasso: pairs holds a target twice at one lag.") from None
    families = _families(_columns("families", family_list), nodes)
    found = solve([samples], kernel, families, Penalty(**chosen), executor)
    lag, source = np.divmod(found.sources, len(nodes))
    fields = [fits[found.fits], lags[lag], nodes[source], nodes[found.targets], found.values]
    return pa.StructArray.from_arrays(fields, fields=list(_EDGE))


def _columns(argument: str, rows: pa.ListScalar, *amounts: str) -> Columns:
    """The fields of a list of structs; none if it is NULL or empty."""
    if not rows.is_valid or not len(rows):
        return {}
    columns = {}
    for field, values in zip(rows.values.type, rows.values.flatten(), strict=True):
        if values.null_count:
            raise StorylineError(f"transition_lasso: {argument} has a NULL {field.name}.")
        columns[field.name] = values.to_numpy()
    _check(argument, columns, *amounts)
    return columns


def _check(argument: str, columns: Columns, *amounts: str) -> None:
    for name in amounts:
        if not 0 <= columns[name].min() <= columns[name].max() < np.inf:
            raise StorylineError(
                f"transition_lasso: each {name} in {argument} must be finite and not negative."
            )


def _numbered(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `np.unique` with `return_inverse`, but by hashing."""
    encoded = pc.dictionary_encode(values)
    distinct, ranks = np.unique(encoded.dictionary.to_numpy(), return_inverse=True)
    return distinct, ranks.astype(np.int32)[encoded.indices.to_numpy()]


def _find(values: np.ndarray, distinct: np.ndarray) -> np.ndarray:
    """Each value's position in `distinct`, or the length of that if it is absent."""
    return pc.index_in(values, pa.array(distinct)).fill_null(len(distinct)).to_numpy()


def _kernel(given: Columns, slots: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The fits, each pair's row of the kernel, and the kernel."""
    if not given:
        return np.zeros(1, np.int64), np.zeros_like(slots), np.ones((1, 1))
    fits, fit_index = _numbered(given["fit"])
    known, slot_index = _numbered(given["slot"])
    shape = (len(known) + 1, len(fits))
    kernel = sparse.coo_array((given["weight"], (slot_index, fit_index)), shape).toarray()
    return fits, _find(slots, known), kernel


def _families(given: Columns, nodes: np.ndarray) -> np.ndarray:
    """Each node's family, numbered from 0. Those that are not listed form one more."""
    if not given:
        return np.zeros(len(nodes), np.int32)
    named = np.append(_numbered(given["family"])[1], np.int32(-1))
    return _numbered(named[_find(nodes, given["node"])])[1]
