"""The frames of other libraries, as Polars'."""

import os
import sys
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from storyline.errors import StorylineError
from storyline.loaders.values.positions import with_shapes_as_text


def path_or_frame(source: Any) -> Path | pl.DataFrame:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise StorylineError(f"There is no file or folder at {path}.")
        return path
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return source.lazy().collect()
    # Whoever holds a pandas frame has imported pandas.
    if isinstance(source, getattr(sys.modules.get("pandas"), "DataFrame", ())):
        return _from_pandas(source)
    if hasattr(source, "__arrow_c_stream__"):
        return pl.DataFrame(source)
    raise StorylineError(
        f"A source is a path, or a Polars, pandas or Arrow frame, not a {type(source).__name__}."
    )


def _from_pandas(frame: Any) -> pl.DataFrame:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns, systems = {}, {}
    for name, values in frame.items():
        if str(name) in columns:
            raise StorylineError(f"Two of the frame's columns are named {name!r}. Rename one.")
        if hasattr(values, "to_wkb"):
            values, systems[str(name)] = values.to_wkb(), values.crs
        try:
            columns[str(name)] = pa.array(values, from_pandas=True)
        except pa.ArrowException, OverflowError:
            # Such as numbers among text.
            columns[str(name)] = pa.array(values.map(str, na_action="ignore"), from_pandas=True)
    return with_shapes_as_text(pa.table(columns), systems)
