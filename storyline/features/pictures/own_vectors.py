"""Users' own vectors, which become one more descriptor."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from storyline.database.connection import Database
from storyline.database.topics import MODEL, mark_changed
from storyline.errors import StorylineError, unknown
from storyline.features.pictures.stored import matrix, pack

MOST_VALUES = 16_384
RESERVED = ("sift", "hog", "tiny", "scene", "deep", "text", "position")

_BATCH_ROWS = 2000


def load_vectors(
    database: Database,
    source: Path | pl.DataFrame,
    name: str,
    *,
    column: str | None = None,
    replace: bool = False,
) -> pl.DataFrame:
    """Store a vector per photo under `name`, all or none. Returns one row of counts."""
    if name in RESERVED or not re.fullmatch(r"\w[\w.-]*", name):
        raise StorylineError(
            f"{name!r} cannot name a descriptor. Use one word other than {', '.join(RESERVED)}."
        )
    with database.transaction():
        database.run("start_own_vectors")
        empty = 0
        for batch in _batches(source, column):
            filled = batch.filter(pl.col("vector").list.len() > 0)
            empty += len(batch) - len(filled)
            for _width, rows in filled.group_by(pl.col("vector").list.len().alias("width")):
                with database.registered(packed_rows=_packed(rows)):
                    database.run("stage_own_vectors")
        survey = database.frame("own_vector_survey", descriptor=name, replace=replace)
        _refuse_faults(name, **survey.select("known", "widths", "repeated").row(0, named=True))
        changed = database.frame("own_vector_changes", descriptor=name, replace=replace)
        database.run("store_own_vectors", descriptor=name, replace=replace)
        mark_changed(database, ["own_vectors"], changed["topic"])
        # Other values for known photos may be another space altogether.
        mark_changed(database, [MODEL], changed.filter("is_overwritten")["topic"])
    return survey.select(
        descriptor=pl.lit(name), photos="known", unknown_photos="unknown", empty_rows=empty
    )


def _batches(source: Path | pl.DataFrame, column: str | None) -> Iterator[pl.DataFrame]:
    """Frames of photo_id and vector."""
    frames: Iterable[pl.DataFrame]
    if isinstance(source, pl.DataFrame):
        frames = source.iter_slices(_BATCH_ROWS)
    else:
        frames = _parquet_frames(source)
    for frame in frames:
        ids, vectors = _id_column(frame.schema), _vector_column(frame.schema, column)
        yield frame.select(
            photo_id=pl.col(ids).cast(pl.String).str.strip_chars(),
            vector=pl.col(vectors).cast(pl.List(pl.Float32)),
        )


def _parquet_frames(path: Path) -> Iterator[pl.DataFrame]:
    try:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            yield from map(pl.DataFrame, file.iter_batches(_BATCH_ROWS))
    except (OSError, pa.ArrowException) as error:
        raise StorylineError(f"Cannot read {path} as a Parquet file: {error}") from error


def _id_column(schema: pl.Schema) -> str:
    names = {name.strip().lower().replace(" ", "_"): name for name in schema}
    name = names.get("photo_id") or names.get("id")
    if name is None:
        raise StorylineError(f"The vectors need a column photo_id; there are {', '.join(schema)}.")
    if schema[name].is_float() or schema[name].is_nested():
        raise StorylineError(f"Column {name!r} is {schema[name]}. Save ids as text or integers.")
    return name


def _vector_column(schema: pl.Schema, chosen: str | None) -> str:
    names = [
        name
        for name, kind in schema.items()
        if isinstance(kind, pl.List | pl.Array) and kind.inner.is_numeric()
    ]
    if not names:
        raise StorylineError("No column holds lists of numbers. Save each vector as one list.")
    if chosen is not None and chosen not in names:
        raise unknown("column of vectors", chosen, names)
    if chosen is None and len(names) > 1:
        raise StorylineError(f"Choose the vectors with --column: {', '.join(names)}.")
    return chosen or names[0]


def _packed(rows: pl.DataFrame) -> pl.DataFrame:
    vectors = matrix(rows["vector"])
    if vectors.shape[1] > MOST_VALUES:
        raise StorylineError(
            f"A vector has {vectors.shape[1]:,} values; the limit is {MOST_VALUES:,}."
        )
    for photo_id in rows["photo_id"].filter(~np.isfinite(vectors).all(axis=1)):
        raise StorylineError(
            f"The vector of photo {photo_id!r} has a missing or infinite value. Mend or drop it."
        )
    return rows.select("photo_id").hstack(pack(vectors))


def _refuse_faults(name: str, known: int, widths: list[int], repeated: str | None) -> None:
    if not known:
        raise StorylineError(
            "No vector belongs to a stored photo. Load the photos first, with the same ids."
        )
    if repeated is not None:
        raise StorylineError(f"Photo {repeated!r} has two different vectors. Keep one.")
    if len(widths) > 1:
        raise StorylineError(
            f"The vectors of {name!r} would differ in length ({widths[0]} and {widths[-1]}). "
            "Give them one length; --replace drops those already stored."
        )
