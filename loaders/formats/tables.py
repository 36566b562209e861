"""Tables of photos, friendships and memberships."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry
from storyline.loaders.records import EXTRA, Batch, Item, Link, Membership, Photo, Rejection
from storyline.loaders.tables.columns import (
    LINK_FIELDS,
    MEMBERSHIP_FIELDS,
    PHOTO_FIELDS,
    Columns,
    describe,
    find_column,
)
from storyline.loaders.tables.date_order import DateColumns
from storyline.loaders.tables.table import Table, named_rows, plain_name
from storyline.loaders.values.text import clean_flag, clean_text, mend

_TIMES = ("taken_at", "uploaded_at", "updated_at")


def read(table: Table, entry: Entry | None, name: str, context: Context) -> Iterator[Item]:
    """`entry` is None for a frame."""
    chosen = dict(context.options.named_columns)
    columns = Columns(table.header, chosen)
    context.found_names.update(chosen[ours] for ours in columns.chosen)
    has_photos = bool(columns.candidates("photo_id") or columns.candidates("taken_at"))
    if columns.candidates("user_a") and columns.candidates("user_b"):
        yield from _plain(table, Link, columns.assign(LINK_FIELDS, LINK_FIELDS[:2]))
    elif not has_photos and columns.candidates("user_b"):
        fields = columns.assign(("user_id", "user_b", "weight"), ("user_id", "user_b"))
        yield from _plain(table, Link, {"user_a": fields.pop("user_id"), **fields})
    elif not has_photos and columns.candidates("group_id"):
        yield from _plain(
            table, Membership, columns.assign(MEMBERSHIP_FIELDS, MEMBERSHIP_FIELDS[:2])
        )
    else:
        yield from _PhotoTable(table, entry, name, columns, context).read()


def _plain(
    table: Table, shape: type[Link | Membership], fields: Mapping[str, int]
) -> Iterator[Item]:
    for rows in named_rows(table, fields, shape._fields[:2]):
        yield rows if isinstance(rows, Rejection) else Batch(shape, rows)


class _PhotoTable:
    def __init__(
        self, table: Table, entry: Entry | None, name: str, columns: Columns, context: Context
    ) -> None:
        self._table = table
        self._entry = entry
        self._name = name
        self._context = context
        context.last_header = describe(table.header)
        self._required = ["photo_id", *["user_id"] * (not context.options.user), "taken_at"]
        self._fields = columns.assign(PHOTO_FIELDS, () if context.is_unseen else self._required)
        for extra in context.extra_names:
            if (index := find_column(table.header, extra)) is not None:
                self._fields[EXTRA + extra] = index
                context.found_names.add(extra)
        if not self._fields:
            columns.assign(PHOTO_FIELDS, ["photo_id"])
        day = self._fields.get("taken_at")
        clock = find_column(table.header, "time")
        if day is not None and clock is not None and plain_name(table.header[day]) == "date":
            self._fields["clock"] = clock
        times = {field: self._fields[field] for field in _TIMES if field in self._fields}
        self._dates = DateColumns(table, times, context.options.dates)
        self._tag_separator: str | None = None

    def read(self) -> Iterator[Item]:
        for rows in named_rows(self._table, self._fields, self._required):
            if isinstance(rows, Rejection):
                yield rows
                continue
            for step in (self._times, self._tags, self._privacy, self._pictures, self._names):
                rows = step(rows)
            yield Batch(Photo, rows)

    def _times(self, rows: pl.DataFrame) -> pl.DataFrame:
        if "clock" in rows.columns:
            # A workbook gives a day a time, and a time a day.
            day = pl.col("taken_at").str.replace(r"[ T]00:00:00(\.0+)?$", "")
            clock = pl.col("clock").str.replace(r"^\s*(\d{4}-\d\d-\d\d )?", " ").fill_null("")
            rows = rows.with_columns(taken_at=day.str.strip_chars() + clock).drop("clock")
        return self._dates.year_first(rows)

    def _tags(self, rows: pl.DataFrame) -> pl.DataFrame:
        names = [name for name in ("tags", "machine_tags") if name in rows.columns]
        for name in names:
            if self._fields[name] not in self._table.list_columns:
                rows = rows.with_columns(self._split_tags(rows[name]))
        if "machine_tags" not in names:
            return rows
        joined = pl.concat_str(names, separator="\n", ignore_nulls=True)
        return rows.with_columns(tags=joined).drop("machine_tags")

    def _split_tags(self, cells: pl.Series) -> pl.Series:
        """The column as a whole tells whether `new york` is one tag or two."""
        cells = mend(cells, cells.str.starts_with("["), _from_printed_list)
        if self._tag_separator is None and (filled := cells.drop_nulls().head(10_000)).len():
            counts = {mark: filled.str.contains(mark, literal=True).sum() for mark in ",;|"}
            mark = max(counts, key=lambda each: counts[each])
            self._tag_separator = mark if 10 * counts[mark] >= len(filled) else " "
        if self._tag_separator != " ":
            return cells.str.replace_all(self._tag_separator or ",", "\n", literal=True)
        parted = cells.str.replace_all(" ", "\n", literal=True)
        rows = cells.str.contains_any([",", '"', "\n"]).arg_true()
        return parted.scatter(rows, _from_phrases(cells.gather(rows))) if len(rows) else parted

    def _privacy(self, rows: pl.DataFrame) -> pl.DataFrame:
        if "is_private" not in rows.columns:
            return rows
        stated = pl.col("privacy") if "privacy" in rows.columns else None
        privacy = pl.when(clean_flag(rows["is_private"])).then(pl.lit("private")).otherwise(stated)
        return rows.with_columns(privacy=privacy).drop("is_private")

    def _pictures(self, rows: pl.DataFrame) -> pl.DataFrame:
        if "image_path" not in rows.columns:
            return rows
        media, places = self._context.media, []
        for given in rows["image_path"].str.strip_chars().str.replace_all(r"[\\\x00]", "/"):
            place = media.beside(self._entry, given) if given else None
            if given and not place:
                self._context.notes.add(
                    "Photos without a picture, as image_path names no file under the table's "
                    "own folder: {count}, such as {example}.",
                    given,
                )
            places.append(media.claim(place))
        schema = {"path": pl.String, "member": pl.String}
        return rows.drop("image_path").hstack(pl.DataFrame(places, schema=schema, orient="row"))

    def _names(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Unseen rows need no id or user of their own."""
        names = [rows.get_column(field, default=None) for field in ("photo_id", "user_id")]
        if not self._context.is_unseen or not any(n is None or n.has_nulls() for n in names):
            return rows
        given = {
            field: pl.lit(clean_text(rows[field]) if field in rows.columns else None, pl.String)
            for field in ("photo_id", "user_id", "album_id")
        }
        stem = PurePosixPath(self._name).stem
        user = pl.lit(self._context.options.user, pl.String)
        return rows.with_columns(
            photo_id=given["photo_id"].fill_null(
                pl.lit(f"{self._name}:") + pl.col("place").cast(pl.String)
            ),
            user_id=pl.coalesce(given["user_id"], user, given["album_id"], pl.lit(stem)),
        )


def _from_printed_list(cells: pl.Series) -> pl.Series:
    """['old town', 'coffee'], as a data frame or a database prints a list."""
    items = cells.str.replace_all(r"""^\[\s*['"]?|['"]?\s*\]$""", "")
    return items.str.replace_all(r"""['"]?\s*,\s*['"]?""", "\n") + "\n"


def _from_phrases(cells: pl.Series) -> pl.Series:
    """The odd cells of a column that parts tags by spaces: "old town" coffee, or commas."""
    cell = pl.lit(cells)
    phrases = cell.str.extract_all(r'"[^"]*"|\S+').list.join("\n").str.replace_all('"', "")
    listed = cell.str.replace_all(",", "\n")
    return pl.select(
        pl.when(cell.str.contains("[,\n]")).then(listed).otherwise(phrases)
    ).to_series()
