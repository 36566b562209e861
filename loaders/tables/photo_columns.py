"""The columns of a photo table, where one field's choice depends on another's."""

import re
from collections.abc import Callable

from storyline.loaders.records import MORE_TAGS
from storyline.loaders.tables.columns import Columns
from storyline.loaders.tables.fits import (
    angles_in,
    are_nsids,
    are_numbers,
    are_unique,
    fits,
    share,
    times_in,
)
from storyline.loaders.tables.names import FIELDS, TIME_PARTS, Rank, is_unknown, words_of
from storyline.loaders.tables.vocabulary import ELSEWHERE
from storyline.loaders.values.ids import DISTINCTIVE_ID, ROUNDED_ID

FIRST_TIER_OF_NAMES = 3
"""From this tier on, a column for the user holds display names, which --user overrules."""

_CLOCK = r"(?i)(0 days )?\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|uhr)?"
_NUMBERED_TAGS = {(word, "0") for word in ("tag", "keyword", "hashtag")}
_HEMISPHERES = {"lat_ref": "(?i)[NS]|north|south", "lon_ref": "(?i)[EW]|east|west"}
_PLAIN_FIELDS = FIELDS[FIELDS.index("time_granularity") : FIELDS.index("user_a")]


def choose_columns(columns: Columns, *, has_user: bool) -> None:
    """Fills `columns.found`. The time may come as `taken_at`, `clock` and `TIME_PARTS`."""
    misnamed = _choose_owner(columns, has_user=has_user)
    _choose_time(columns)
    for field in _PLAIN_FIELDS:
        columns.take(field)
    _choose_position(columns)
    _choose_more_tags(columns)
    if "photo_id" not in columns.unused:
        _choose_id(columns, misnamed)


def _choose_owner(columns: Columns, *, has_user: bool) -> int | None:
    """Returns a column that is named like the owner's, but seems to hold the photos' ids."""
    owners = {
        index: rank
        for index, rank in columns.named("user_id").items()
        if not has_user or rank.tier < FIRST_TIER_OF_NAMES
    }
    tied = [index for index, rank in owners.items() if rank == min(owners.values())]
    unique = (i for i in tied if are_unique(columns.values(i)) and are_numbers(columns.values(i)))
    misnamed = next(unique, None) if len(tied) > 1 and not columns.named("photo_id") else None
    columns.take("user_id", {index: rank for index, rank in owners.items() if index != misnamed})
    if not has_user:
        columns.take_by_values("user_id", are_nsids, is_unknown)
    return misnamed


def _choose_time(columns: Columns) -> None:
    found = columns.found
    rivals = columns.named("taken_at")
    day = columns.take("taken_at", rivals)
    if day is None:
        if "taken_at" not in columns.unused and columns.named("year"):
            for part in TIME_PARTS[:3]:
                columns.take(part, columns.named(part) | _lettered(columns, part))
        if not found.keys() >= set(TIME_PARTS[:3]):
            for part in TIME_PARTS:
                found.pop(part, None)
            return
    elif "clock" not in columns.chosen:
        days = times_in(columns.values(day))
        if (days != days.dt.truncate("1d")).any():
            return
        for other in sorted(rivals.keys() - {day}, key=lambda index: rivals[index]):
            times = times_in(columns.values(other))
            # The same days once more, but with the time of day.
            is_same = (times.dt.truncate("1d") == days).fill_null(days.is_null()).all()
            if is_same and (times != days).any() and "taken_at" not in columns.chosen:
                found["taken_at"] = other
                return
    if columns.take("clock") is None and columns.take("hour") is not None:
        columns.take("minute")
        columns.take("second")
    elif columns.take_by_values("clock", _all_are(_CLOCK), _is_about_the_photo) is None:
        return
    columns.take_by_values("half_of_day", _all_are(r"(?i)[ap]\.?m\.?"))


def _lettered(columns: Columns, part: str) -> dict[int, Rank]:
    """MM and DD, which stand for a month and a day only beside a year."""
    named = (index for index in columns.free if columns.header[index].lower() == part[0] * 2)
    return dict.fromkeys(named, Rank(False, 1, 0))


def _is_about_the_photo(name: str) -> bool:
    return not {*ELSEWHERE.split(), "upload", "posted", "publish", "update"} & set(words_of(name))


def _all_are(pattern: str) -> Callable[[list[str]], bool]:
    return lambda values: all(re.fullmatch(pattern, value, re.DOTALL) for value in values)


def _choose_more_tags(columns: Columns) -> None:
    """One tag a column, as in `tag1`, `tag2` or `tags/0`, `tags/1`."""
    plain = [re.sub(r"\d+", "0", name) for name in columns.header]
    first = columns.found.get("tags")
    if first is None and "tags" not in columns.unused:
        first = next((i for i in columns.free if words_of(plain[i]) in _NUMBERED_TAGS), None)
    if first is not None and "0" in plain[first]:
        columns.found["tags"] = first
        columns.found |= {f"{MORE_TAGS}{i}": i for i in columns.free if plain[i] == plain[first]}


def _choose_position(columns: Columns) -> None:
    found, chosen = columns.found, columns.chosen
    if {"lat", "lon"} <= found.keys() and "geometry" not in chosen:
        is_axes = {"x", "y"} & set(words_of(columns.header[found["lat"]]))
        has_values = any(columns.values(found["lat"]))
        if "lat" in chosen or "geometry" not in found or (has_values and not is_axes):
            found.pop("geometry", None)
    if not {"lat", "lon"} <= found.keys():
        columns.take_by_values(
            "geometry", _all_are(r"(?i)(SRID=\d+;)?POINT\b.*"), _is_about_the_photo
        )
    if "geometry" in found or not {"lat", "lon"} <= found.keys():
        for field in ("lat", "lon", "lat_ref", "lon_ref"):
            found.pop(field, None)
        return
    for field, pattern in _HEMISPHERES.items():
        columns.take_by_values(field, _all_are(pattern), _names_a_hemisphere)
    lat, lon = (angles_in(columns.values(found[field])).abs() for field in ("lat", "lon"))
    beyond = lat.is_between(90, 180, closed="right").sum()
    if beyond >= max(min(2, len(lat)), len(lat) / 10, 1) and not (lon.drop_nans() > 90).any():
        swap = f"{columns.option('lat', found['lon'])} {columns.option('lon', found['lat'])}"
        detail = "Its latitudes go beyond 90 and its longitudes do not, so they seem swapped."
        raise columns.refusal(detail, f"Add {swap}")


def _names_a_hemisphere(name: str) -> bool:
    """The way that a camera faces is N or S too."""
    return any(word.startswith(("lat", "lon", "lng", "hem", "ns", "ew")) for word in words_of(name))


def _choose_id(columns: Columns, misnamed: int | None) -> None:
    """Without one, the picture's file stands for the photo, or else the content of the row."""
    found = columns.found
    named = columns.named("photo_id")
    ids = {
        i: rank for i, rank in named.items() if rank.is_certain or _tells_photos(columns, i, rank)
    }
    if columns.take("photo_id", ids) is not None or "photo_id" in columns.chosen:
        return
    spare = [
        index
        for index in columns.free
        if "id" in words_of(columns.header[index])
        and any(values := columns.values(index))
        and fits("photo_id", values)
    ]
    # A picture's address shows which column is its id, whatever that is called.
    urls = columns.values(found["image_url"]) if "image_url" in found else []
    for index in spare if any(urls) else ():
        pairs = zip(columns.values(index), urls, strict=True)
        is_in_urls = all(re.search(rf"/{re.escape(i)}([_.]|/?$)", url) for i, url in pairs if url)
        if is_in_urls and _tells_photos(columns, index, Rank(True, 0, 0)):
            found["photo_id"] = index
            return
    if misnamed is not None:
        detail = f"It has no column for photo_id, unless that is {columns.header[misnamed]!r}."
        raise columns.refusal(detail, f"Add {columns.option('photo_id', misnamed)}")
    file = found.get("image_path")
    if file is not None and all(columns.values(file)) and _tells_photos(columns, file, None):
        found["photo_id"] = file


def _tells_photos(columns: Columns, index: int, rank: Rank | None) -> bool:
    """A photo may have several rows, but it has one time."""
    values = columns.values(index)
    if share(ROUNDED_ID, values):
        return True
    when = [columns.values(i) for f, i in columns.found.items() if f in ("taken_at", "clock")]
    when += [columns.values(i) for f, i in columns.found.items() if f in TIME_PARTS]
    photos = {row for row in zip(values, *when, strict=True) if row[0]}
    ids = {row[0] for row in photos}
    if rank is not None and not rank.is_loose and rank.tier <= 2:
        return len(photos) < 3 or 2 * len(ids) > len(photos)
    # A vague name over numbers that count the rows is no lasting id.
    is_lasting = rank is None or not rank.is_loose or share(DISTINCTIVE_ID, values) > 0.5
    return is_lasting and len(ids) >= 0.9 * len(photos)
