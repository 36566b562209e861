"""A table with one row per photo."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry, Place
from storyline.loaders.records import EXTRA, MORE_TAGS, Batch, Item, Photo, Rejection
from storyline.loaders.tables import joining, marks
from storyline.loaders.tables.columns import Columns, describe, find_column
from storyline.loaders.tables.date_order import DateColumns
from storyline.loaders.tables.fits import times_in
from storyline.loaders.tables.photo_columns import choose_columns
from storyline.loaders.tables.table import Table, named_rows
from storyline.loaders.tables.tags import TagSplitter
from storyline.loaders.values.ids import DERIVED_ID
from storyline.loaders.values.privacy import MEANINGS
from storyline.loaders.values.text import clean_text

_TIMES = ("taken_at", "uploaded_at", "updated_at")
_CONTENT = {"lat", "geometry", "title", "description", "tags", "image_url", "image_path"}
_REST = "rest:"


class PhotoTable:
    def __init__(
        self, table: Table, entry: Entry | None, name: str, columns: Columns, context: Context
    ) -> None:
        self._table = table
        self._entry = entry
        self._name = name
        self._columns = columns
        self._context = context
        self._fields = fields = columns.found
        context.last_header = describe(table.header)
        choose_columns(columns, has_user=bool(context.options.user))
        self._drop_absent_pictures()
        for extra in context.extra_names:
            if (index := find_column(table.header, extra)) is not None:
                fields[EXTRA + extra] = index
                context.found_names.add(extra)
        columns.require(self._required_fields())
        if not context.options.include_private:
            marks.check_marks(columns)
        self._derives_ids = "photo_id" not in fields and not context.is_unseen
        times = {field: fields[field] for field in _TIMES if field in fields}
        self._dates = DateColumns(table, times, context.options.dates)
        self._splitters: dict[str, TagSplitter] = defaultdict(TagSplitter)
        self._has_days_only = self._shows_days_only()
        self._lon_first = "geometry" in fields and joining.is_lon_first(
            table.header[fields["geometry"]], columns.values(fields["geometry"])
        )

    def read(self) -> Iterator[Item]:
        context = self._context
        fields = dict(sorted(self._fields.items(), key=lambda each: each[0] != "photo_id"))
        if self._derives_ids:
            context.has_derived_ids = True
            context.notes.name(
                "Each row's id is made from its content, for want of a column, in", self._name
            )
            marked = [fields.get(field) for field in (*MEANINGS, *marks.OF_POSITIONS)]
            rest = (index for index, name in enumerate(self._table.header) if name.strip())
            fields |= {f"{_REST}{index}": index for index in rest if index not in marked}
        needs_tick = not (context.is_unseen or context.options.include_private)
        needed = [field for field in ("photo_id", "user_id", "taken_at") if field in fields]
        for rows in named_rows(self._table, fields, () if context.is_unseen else needed):
            if isinstance(rows, Rejection):
                yield rows
                continue
            if self._lists_a_folder:
                # exiftool's mark for a tag that a picture lacks.
                rows = rows.with_columns(pl.exclude("place").replace("-", None))
            rows = joining.joined_position(rows, lon_first=self._lon_first)
            rows = marks.joined_privacy(rows, context.notes, needs_tick=needs_tick)
            for step in (self._times, self._tags, self._pictures, self._names):
                rows = step(rows)
            yield Batch(Photo, rows)

    def _required_fields(self) -> list[str]:
        """Ids can be made for rows that describe photos, unless they lie beside other photos."""
        context, fields, columns = self._context, self._fields, self._columns
        if context.is_unseen:
            return [] if fields else ["photo_id"]
        has_content = any(field in _CONTENT or field.startswith(EXTRA) for field in fields)
        is_among_pictures = self._entry and self._entry.source in context.media.sources
        is_named = "photo_id" in context.options.named_columns
        needs_id = is_named or not has_content or (is_among_pictures and "image_path" not in fields)
        needs = {
            "photo_id": needs_id and "photo_id" not in columns.unused,
            "user_id": not (context.options.user or self._lists_a_folder),
            "taken_at": "year" not in fields and "taken_at" not in columns.unused,
        }
        return [field for field, is_needed in needs.items() if is_needed]

    @property
    def _lists_a_folder(self) -> bool:
        """As exiftool does. Its pictures have the owner that they would have without it."""
        return self._table.header[:1] == ["SourceFile"] and "image_path" in self._fields

    def _drop_absent_pictures(self) -> None:
        """A column with a vague name holds the pictures only if some of them are there."""
        index = self._fields.pop("image_path", None)
        if index is not None and (
            self._columns.is_certain("image_path", index)
            or any(map(self._picture, self._columns.values(index)))
        ):
            self._fields["image_path"] = index

    def _shows_days_only(self) -> bool:
        """Then midnight on a month's first day, or on the day of the upload, is no placeholder."""
        fields = self._fields.keys()
        if fields & {"clock", "hour"} or "taken_at" not in fields:
            return "day" in fields and not fields & {"clock", "hour"}
        times = times_in(self._columns.values(self._fields["taken_at"]))
        return (times == times.dt.truncate("1d")).all() and (times.dt.day() > 1).any()

    def _times(self, rows: pl.DataFrame) -> pl.DataFrame:
        rows = joining.joined_clock(joining.joined_day(self._dates.year_first(rows)))
        if self._has_days_only:
            absent = {"time_granularity", "time_unknown"}.difference(rows.columns)
            rows = rows.with_columns(pl.lit("0").alias(name) for name in absent)
        return rows

    def _tags(self, rows: pl.DataFrame) -> pl.DataFrame:
        if more := [name for name in rows.columns if name.startswith(MORE_TAGS)]:
            # The line end marks a cell as parted.
            each = pl.concat_str("tags", *more, pl.lit(""), separator="\n", ignore_nulls=True)
            rows = rows.with_columns(tags=each).drop(more)
        names = [name for name in ("tags", "machine_tags") if name in rows.columns]
        for name in names:
            if self._fields[name] not in self._table.list_columns:
                rows = rows.with_columns(self._splitters[name].split(rows[name]).alias(name))
        if "machine_tags" not in names:
            return rows
        joined = pl.concat_str(names, separator="\n", ignore_nulls=True)
        return rows.with_columns(tags=joined).drop("machine_tags")

    def _picture(self, given: str | None) -> Place | None:
        path = (given or "").strip().replace("\\", "/").replace("\0", "/")
        media = self._context.media
        if not path:
            return None
        # A list of a folder is often saved into it, with paths that start at its parent.
        folder, _, inner = path.removeprefix("./").partition("/")
        is_own_folder = self._entry and PurePosixPath(self._entry.place.path).parent.name == folder
        return media.beside(self._entry, path) or (
            media.beside(self._entry, inner) if is_own_folder else None
        )

    def _pictures(self, rows: pl.DataFrame) -> pl.DataFrame:
        if "image_path" not in rows.columns:
            return rows
        places = []
        for given in rows["image_path"].str.strip_chars():
            place = self._picture(given)
            if given and not place:
                self._context.notes.add(
                    "Photos without a picture, as image_path names no file under the table's "
                    "own folder: {count}, such as {example}.",
                    given,
                )
            places.append(self._context.media.claim(place))
        schema = {"path": pl.String, "member": pl.String}
        return rows.drop("image_path").hstack(pl.DataFrame(places, schema=schema, orient="row"))

    def _names(self, rows: pl.DataFrame) -> pl.DataFrame:
        options = self._context.options
        if self._lists_a_folder and self._entry:
            owner = pl.lit(options.user or self._entry.folder_name)
            named = clean_text(rows["user_id"]) if "user_id" in rows.columns else None
            rows = rows.with_columns(user_id=pl.coalesce(named, owner))
        if self._derives_ids:
            rest = pl.selectors.starts_with(_REST)
            variant = pl.struct(rest).hash().cast(pl.String)
            return rows.with_columns(photo_id=pl.lit(f"{DERIVED_ID}#") + variant).drop(rest)
        names = [rows.get_column(field, default=None) for field in ("photo_id", "user_id")]
        if not self._context.is_unseen or not any(n is None or n.has_nulls() for n in names):
            return rows
        # Unseen rows need no id or user of their own.
        given = {
            field: pl.lit(clean_text(rows[field]) if field in rows.columns else None, pl.String)
            for field in ("photo_id", "user_id", "album_id")
        }
        stem = PurePosixPath(self._name).stem
        return rows.with_columns(
            photo_id=given["photo_id"].fill_null(
                pl.lit(f"{self._name}:") + pl.col("place").cast(pl.String)
            ),
            user_id=pl.coalesce(
                given["user_id"], pl.lit(options.user, pl.String), given["album_id"], pl.lit(stem)
            ),
        )
