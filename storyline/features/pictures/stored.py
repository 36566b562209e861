"""Vectors as they are stored: a byte per value, and one scale per vector."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from storyline.database.connection import Database

_ROWS_PER_QUERY = 8000
_ROWS_PER_BLOCK = 500


def pack(vectors: np.ndarray, levels: int = 127) -> pl.DataFrame:
    """The columns `scale` and `codes`. DuckDB spends fewer bits on fewer `levels`."""
    scale = (np.abs(vectors).max(axis=1) / levels).astype(np.float32)
    codes = np.rint(vectors / np.where(scale > 0, scale, 1)[:, None]).astype(np.int8)
    return pl.DataFrame({"scale": scale, "codes": codes})


def unpack(packed: pl.DataFrame) -> np.ndarray:
    return matrix(packed["codes"]) * packed["scale"].to_numpy()[:, None]


def matrix(lists: pl.Series) -> np.ndarray:
    """A column of equally long lists, one per row."""
    return lists.explode().to_numpy().reshape(len(lists), -1)


def read_packed(
    database: Database, keys: pl.DataFrame, descriptor: str, model: str
) -> Iterator[pl.DataFrame]:
    """The rows of `keys` (photo_id, image_id) with their vectors: in order, a block at a time."""
    for part in keys.iter_slices(_ROWS_PER_QUERY):
        with database.registered(wanted_vectors=part.with_row_index("row_index")):
            found = database.frame("stored_vectors", descriptor=descriptor, model=model)
        yield from part.hstack(found.sort("row_index").drop("row_index")).iter_slices(
            _ROWS_PER_BLOCK
        )
