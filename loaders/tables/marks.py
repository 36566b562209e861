"""A table's columns about privacy, as one. What is not clearly public is not public."""

import polars as pl

from storyline.loaders.notes import Notes
from storyline.loaders.tables.columns import Columns
from storyline.loaders.tables.names import fields_named
from storyline.loaders.tables.table import Table
from storyline.loaders.values.privacy import MEANINGS, UNCLEAR, meaning_of
from storyline.loaders.values.text import clean_flag, clean_value

OF_POSITIONS = ("is_position_public", "is_position_private")


def check_marks(columns: Columns) -> None:
    """Refuses a table that may mark photos as private in a way that is not understood."""
    if not MEANINGS.keys() & {*columns.found, *columns.unused}:
        for index in columns.free:
            if _says_private(columns.values(index)):
                raise columns.refusal(
                    f"Column {columns.header[index]!r} may say which photos are private.",
                    f"Add {columns.option('privacy', index)}, or --column privacy= if it does not.",
                )
    # A column in which no word is known would make every photo private for good.
    for field in MEANINGS.keys() & columns.found.keys():
        words = set(filter(None, columns.values(columns.found[field])))
        if len(words) > (field != "is_public") and not any(
            word.lower() in MEANINGS[field] for word in words
        ):
            raise columns.refusal(
                f"Column {columns.header[columns.found[field]]!r} does not say which photos are "
                "private in words that are known.",
                f"Write public or private for {', '.join(map(repr, sorted(words)[:5]))}, or add "
                f"--column {field}= if all are public.",
            )


def may_have_marks(table: Table) -> bool:
    """For a table that cannot be read as it is."""
    return any(
        MEANINGS.keys() & fields_named(name).keys() or _says_private(table.values(index))
        for index, name in enumerate(table.header)
    )


def _says_private(values: list[str]) -> bool:
    meanings = [MEANINGS["privacy"].get(word) for word in {v.lower() for v in values if v}]
    return "private" in meanings and 2 * meanings.count(None) < len(meanings)


def joined_privacy(rows: pl.DataFrame, notes: Notes, *, needs_tick: bool) -> pl.DataFrame:
    """The strictest that any column says: private sorts before restricted."""
    if "is_position_private" in rows.columns:
        hides = _meanings(rows["is_position_private"], "is_private", notes)
        shows = pl.col("is_position_public") if "is_position_public" in rows.columns else None
        rows = rows.drop("is_position_private").with_columns(
            is_position_public=pl.coalesce(hides.replace("public", None), shows)
        )
    fields = [field for field in MEANINGS if field in rows.columns]
    if not fields:
        return rows
    stated = pl.DataFrame({field: _meanings(rows[field], field, notes) for field in fields})
    if "is_public" in fields:
        circles = [clean_flag(rows[name]) for name in ("is_friend", "is_family") if name in rows]
        is_shared = pl.any_horizontal(pl.lit(False), *circles) & (pl.col("is_public") == "private")
        stated = stated.with_columns(
            is_public=pl.when(is_shared).then(pl.lit("restricted")).otherwise("is_public")
        )
    is_ticked = needs_tick and "is_public" in fields and (stated["is_public"] == "public").any()
    privacy = pl.coalesce(
        pl.min_horizontal(pl.all().replace("public", None)),
        *fields,
        pl.lit(UNCLEAR if is_ticked else None, pl.String),
    )
    return rows.drop(fields).with_columns(privacy=stated.select(privacy).to_series())


def _meanings(cells: pl.Series, field: str, notes: Notes) -> pl.Series:
    words = clean_value(cells)
    meanings = {word: meaning_of(field, word) for word in words.unique().drop_nulls().sort()}
    for word in meanings:
        if word.lower() not in MEANINGS[field]:
            notes.name(
                f"Unknown values of {field}, which are not taken for public", repr(word[:40])
            )
    return words.replace_strict(meanings, default=None, return_dtype=pl.String)
