"""Gives a batch of any format the clean, typed columns that the staging SQL reads."""

from collections.abc import Callable, Mapping

import polars as pl

from storyline.loaders.notes import Notes
from storyline.loaders.records import EXTRA, Batch, Photo
from storyline.loaders.values import text
from storyline.loaders.values.ids import ROUNDED_ID
from storyline.loaders.values.licenses import license_name
from storyline.loaders.values.positions import clean_degrees
from storyline.loaders.values.privacy import UNCLEAR, is_shown, meaning_of
from storyline.loaders.values.times import clean_offset, parse_instants, parse_times

_IDS = ("photo_id", "user_id", "album_id", "user_a", "user_b", "group_id", "alias")
_CLEANERS: dict[str, Callable[[pl.Series], pl.Series]] = {
    **dict.fromkeys(_IDS, text.clean_id),
    **dict.fromkeys(("time_unknown", "is_public", "is_friend", "is_family"), text.clean_flag),
    **dict.fromkeys(("lat", "lon"), clean_degrees),
    **dict.fromkeys(("time_granularity", "accuracy", "weight"), text.clean_number),
    **dict.fromkeys(("path", "member"), lambda values: values),
    "taken_at": lambda values: text.clean_value(values, text.NO_NUMBER),
    "utc_offset": clean_offset,
    "is_position_public": is_shown,
    "description": text.clean_description,
    "tags": text.clean_tags,
}


def clean(batch: Batch, notes: Notes) -> pl.DataFrame:
    """Columns without a single value are left out."""
    columns = {
        name: _CLEANERS.get(name, text.clean_text)(values) if values.dtype == pl.String else values
        for name, values in batch.rows.to_dict().items()
        if values.null_count() < len(values)
    }
    if batch.shape is Photo:
        _clean_times(columns, notes)
        _clean_position(columns, batch.rows, notes)
        _clean_terms(columns, notes)
        _drop_rounded_albums(columns, notes)
        for name in columns.keys() & {"photo_id", "user_id"}:
            is_rounded = columns[name].str.contains(ROUNDED_ID)
            columns["has_rounded_id"] = is_rounded | columns.get("has_rounded_id", False)
    return pl.DataFrame(columns)


def gather_extras(rows: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """Replace the extra columns by one list, in the order of `names`."""
    held = [index for index, name in enumerate(names) if EXTRA + name in rows.columns]
    if not held:
        return rows
    values = [rows.get_column(EXTRA + name, default=None) for name in names[: held[-1] + 1]]
    items = [pl.lit(None, pl.String) if each is None else pl.lit(each) for each in values]
    return rows.select(~pl.selectors.starts_with(EXTRA), extras=pl.concat_arr(items))


def _clean_times(columns: dict[str, pl.Series], notes: Notes) -> None:
    if "taken_at" in columns:
        raw = columns["taken_at"]
        columns["taken_at"], offsets = parse_times(raw)
        columns["taken_raw"] = raw
        if columns["taken_at"].null_count() > raw.null_count():
            unread = raw.filter(columns["taken_at"].is_null()).drop_nulls()
            # Flickr's zero dates are no surprise, and the summary counts them.
            unread = unread.filter(~unread.str.starts_with("0000"))
            message = "Times that cannot be read: {count}, such as {example}."
            notes.add(message, str(unread.first()), len(unread))
        if offsets is not None:
            columns["utc_offset"] = offsets.zip_with(
                offsets.is_not_null(), columns.get("utc_offset", offsets)
            )
    for name in columns.keys() & {"uploaded_at", "updated_at"}:
        columns[name] = parse_instants(columns[name])


def _clean_position(columns: dict[str, pl.Series], raw: pl.DataFrame, notes: Notes) -> None:
    for name, most in (("lat", 90), ("lon", 180)):
        if name in columns and (is_wrong := columns[name].abs() > most).any():
            notes.add(
                f"Photos without a position, as {name} is no number from -{most} to {most}: "
                "{count}, such as {example}.",
                raw[name].filter(is_wrong)[0],
                int(is_wrong.sum()),
            )


def _clean_terms(columns: dict[str, pl.Series], notes: Notes) -> None:
    if "license" in columns:
        names = {given: license_name(given) for given in columns["license"].unique().drop_nulls()}
        for unknown in sorted(given for given, name in names.items() if name is None):
            notes.add("Unknown licences, such as {example}, are kept as given.", unknown)
        columns["license"] = _translate(columns["license"], {g: n or g for g, n in names.items()})
    if "privacy" in columns:
        words = columns["privacy"].unique().drop_nulls()
        meanings = {word: meaning_of("privacy", word) for word in words} | {UNCLEAR: UNCLEAR}
        columns["privacy"] = _translate(columns["privacy"], meanings)


def _drop_rounded_albums(columns: dict[str, pl.Series], notes: Notes) -> None:
    ids = columns.get("album_id")
    if ids is not None and (is_rounded := ids.str.contains(ROUNDED_ID)).any():
        notes.add(
            "Photos without an album, as a spreadsheet has rounded its id: {count}, such as "
            "{example}. Save that column as text.",
            ids.filter(is_rounded)[0],
            int(is_rounded.sum()),
        )
        columns["album_id"] = ids.clone().scatter(is_rounded.arg_true(), None)


def _translate(values: pl.Series, meanings: Mapping[str, str | None]) -> pl.Series:
    return values.replace_strict(meanings, default=None, return_dtype=pl.String)
