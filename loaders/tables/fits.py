"""Whether the first values of a column are like those of a field."""

import re
from collections.abc import Callable, Sequence
from datetime import date

import polars as pl

from storyline.loaders.formats.flickr import NSID
from storyline.loaders.values.positions import SHAPE, clean_degrees, halves_of
from storyline.loaders.values.times import YEAR_FIRST, YEAR_LAST, parse_times

Values = Sequence[str]

CLOCK = r"(?i)^(?:1(?:899|900|904|970)-\d\d-\d\d[ t]|0 days )?(\d\d?[:.h]\d\d.*)$"
"""A time of day, to which a spreadsheet may have given its first day, or pandas a count of days."""

_FILE = r"(?i)(?!\w+://).*\.(jpe?g|png|gif|webp|hei[cf]|avif|tiff?|bmp|dng|cr[23]|nef|arw|mov|mp4)"
_NUMBER = r"[-+]?\d+([.,]\d+)?|(?i:true|false)"


def fits(field: str, values: Values) -> bool:
    """Without a value, nothing speaks against a field, unless every row needs it."""
    filled = [value for value in values if value]
    if field in ("photo_id", "user_id") and 2 * len(filled) < len(values):
        return False
    return not filled or field not in _TESTS or _TESTS[field](filled)


def share(pattern: str | re.Pattern[str], values: Values) -> float:
    """Of the filled values, those that match as a whole."""
    filled = [value for value in values if value]
    return sum(bool(re.fullmatch(pattern, value, re.DOTALL)) for value in filled) / (
        len(filled) or 1
    )


def are_nsids(values: Values) -> bool:
    return 2 * sum(map(bool, map(NSID.fullmatch, values))) > len(values)


def are_numbers(values: Values) -> bool:
    return share(_NUMBER, values) > 0.5


def are_unique(values: Values) -> bool:
    """But for the rows that a crawl repeats."""
    return all(values) and len(set(values)) >= 0.9 * len(values)


def times_in(values: Values) -> pl.Series:
    """NULL where a value is no time. Whether the day or the month comes first is left open."""
    text = pl.Series([value or None for value in values], dtype=pl.String)
    times = parse_times(text)[0]
    if text.str.contains(YEAR_LAST).any():
        for form in YEAR_FIRST.values():
            times = times.fill_null(parse_times(text.str.replace(YEAR_LAST, form))[0])
    return times


def angles_in(values: Values) -> pl.Series:
    return clean_degrees(pl.Series([value for value in values if value], dtype=pl.String))


def _are_times(values: Values) -> bool:
    times = times_in(values)
    if are_numbers(values):
        # A count may pass for a spreadsheet's days, and an id for Unix time.
        times = times.filter(times.dt.year().is_between(1990, date.today().year + 1))
    return 2 * times.count() >= len(values)


def _are_clocks(values: Values) -> bool:
    """Also as a spreadsheet's share of a day, or as digits alone: 0915."""
    written = rf"{CLOCK}|0?[.,]\d+|[0-2]?\d[0-5]\d([0-5]\d)?"
    return share(written, values) >= 0.5


def _are_positions(values: Values) -> bool:
    text = pl.Series(values)
    return 2 * (text.str.contains(SHAPE) | halves_of(text)[1].is_not_null()).sum() >= len(values)


def _are_angles(most: int) -> Callable[[Values], bool]:
    return lambda values: 2 * (angles_in(values).abs() <= most).sum() >= len(values)


def _are_words(values: Values) -> bool:
    return not are_numbers(values)


def _are_few(values: Values) -> bool:
    """Unlike the hidden or private notes that a column of such a name may hold."""
    return len({value.lower() for value in values}) <= 20


def _are_single(values: Values) -> bool:
    return not any("\n" in value for value in values)


_TESTS: dict[str, Callable[[Values], bool]] = {
    **dict.fromkeys(("photo_id", "user_id", "album_id"), _are_single),
    **dict.fromkeys(("taken_at", "uploaded_at", "updated_at"), _are_times),
    **dict.fromkeys(("title", "description", "tags", "machine_tags"), _are_words),
    **dict.fromkeys(("year", "day", "hour", "minute", "second"), are_numbers),
    # A latitude may be a longitude in truth, which the caller must find out.
    **dict.fromkeys(("lat", "lon"), _are_angles(180)),
    "clock": _are_clocks,
    "is_private": _are_few,
    "is_public": _are_few,
    "geometry": _are_positions,
    "image_url": lambda values: share(r"(\w+:)?//.*", values) >= 0.5,
    "image_path": lambda values: share(_FILE, values) >= 0.5,
}
