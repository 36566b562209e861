"""Any other table of the user's, such as a file of labels."""

from collections.abc import Sequence

import polars as pl

from storyline.errors import StorylineError
from storyline.loaders.files.damage import refusing_damage
from storyline.loaders.files.walking import Refused, Walker, source_name
from storyline.loaders.notes import Notes
from storyline.loaders.options import Source
from storyline.loaders.records import Refusal, Rejection
from storyline.loaders.tables.columns import Columns, describe, find_column
from storyline.loaders.tables.frames import path_or_frame
from storyline.loaders.tables.names import FIELDS, plain_name
from storyline.loaders.tables.opening import open_tables
from storyline.loaders.tables.table import Table, named_rows
from storyline.loaders.tables.typed import frame_table
from storyline.loaders.values.positions import SHAPE, shapes_of
from storyline.loaders.values.text import clean_id, clean_text


def read_table(
    source: Source,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    *,
    encoding: str | None = None,
) -> pl.DataFrame:
    """The named columns as text, read as `load` would. Absent `optional` ones are left out.

    `geometry` comes as WKT in degrees.
    """
    name, notes = "frame", Notes()
    try:
        if isinstance(path := path_or_frame(source), pl.DataFrame):
            return _select(frame_table(path), columns, optional)
        name = source_name(path)
        with Walker() as walker, refusing_damage():
            found = list(walker.walk(0, path))
            found = [each for each in found if not walker.is_companion(each)]
            if len(found) != 1:
                raise Refusal("unrecognised", "It is not a single table.")
            if isinstance(found[0], Refused):
                raise found[0].refusal
            named = set(map(plain_name, [*columns, *optional]))
            frame = _select(open_tables(found[0], named, encoding, notes)[0], columns, optional)
    except Refusal as refusal:
        raise StorylineError(f"{name}: {refusal}") from refusal
    notes.say()
    return frame


def _select(table: Table, required: Sequence[str], optional: Sequence[str]) -> pl.DataFrame:
    # The prefix keeps a column of the user's that is called `place` apart from ours.
    fields = {}
    for name in (*required, *optional):
        index = find_column(table.header, name)
        if index is None and name in FIELDS:
            index = Columns(table, {}).take(name)
        if index is not None:
            fields[f":{name}"] = index
        elif name in required:
            raise Refusal("unknown_columns", f"It has no column {name!r}.", describe(table.header))
    frames = [pl.DataFrame(schema=dict.fromkeys(fields, pl.String))]
    for rows in named_rows(table, fields, list(fields)[:1]):
        if isinstance(rows, Rejection):
            raise Refusal(rows.reason, f"Row {rows.place} cannot be read. {rows.detail}")
        frames.append(rows.select(list(fields)))
    return pl.DataFrame(_cleaned(column).alias(column.name[1:]) for column in pl.concat(frames))


def _cleaned(column: pl.Series) -> pl.Series:
    if column.name == ":geometry" and column.str.contains(SHAPE).any():
        return pl.Series([shape and shape.wkt for shape in shapes_of(column)], dtype=pl.String)
    return (clean_id if column.name.endswith("_id") else clean_text)(column)
