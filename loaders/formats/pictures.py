"""Plain picture files: photos that no record describes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.documents import text_of
from storyline.loaders.files.entries import Entry
from storyline.loaders.files.hashes import file_hash, scan_hash
from storyline.loaders.formats.embedded import read_metadata
from storyline.loaders.records import Photo, PlainPicture, Record, Refusal
from storyline.loaders.tables.names import Rank, fields_named
from storyline.loaders.tables.nested import flatten
from storyline.loaders.values.privacy import MEANINGS, meaning_of
from storyline.loaders.values.times import parse_times

MOST_XMP_BYTES = 4 << 20

_A_TIME = re.compile(r"(?!0000)\d{4}\D\d\d?\D\d\d?\D+\d\d?:\d\d.*|\d{9,13}")
_KNOWN_KEYS = {
    "Subject": "XMP:Subject",
    "inLockedFolder": "is_private",
    # When it was uploaded to Google.
    "creationTime.timestamp": "",
    "creationTime.formatted": "",
    "photoTakenTime.formatted": "",
}


def read(entry: Entry, context: Context) -> Iterator[Record]:
    photo = _described(entry, context)
    with entry.open() as file:
        digest, pixels = file_hash(file), scan_hash(file)
    path, member = context.media.claim(entry.place)
    yield photo._replace(photo_id=digest, user_id=_owner(entry, context), path=path, member=member)
    yield PlainPicture(digest, pixels)


def is_taken_with(copy: Entry, original: Entry, context: Context) -> bool:
    """Whether two files of one name show one photo. A camera uses its names again and again."""
    times: list[str | None] = [None, None]
    for index, entry in enumerate((copy, original)):
        with suppress(Refusal):
            times[index] = _described(entry, context).taken_at
    first, second = parse_times(pl.Series(times, dtype=pl.String))[0].dt.truncate("1s")
    return first == second if first and second else copy.parts[:-1] == original.parts[:-1]


def _described(entry: Entry, context: Context) -> Photo:
    with entry.open() as file:
        photo = read_metadata(file, _xmp_sidecar(entry, context))
    sidecar = context.media.sidecars.get(entry.place)
    return _with_sidecar(photo, sidecar) if sidecar else photo


def _with_sidecar(photo: Photo, sidecar: dict[str, Any]) -> Photo:
    """JSON from Google Takeout, exiftool or any other program, read by the words of its keys."""
    best: dict[str, tuple[Rank, Any]] = {}
    for name, value in flatten(sidecar).items():
        if (text := text_of(value)) and not re.fullmatch(r"0\.0+", text):
            for field, rank in fields_named(_KNOWN_KEYS.get(name, name)).items():
                # exiftool gives an angle once as it is stored, and once with its hemisphere.
                is_signed = field in ("lat", "lon") and re.search("^-|[SW]$", text)
                if (field != "taken_at" or _A_TIME.fullmatch(text)) and (
                    field not in best
                    or rank < best[field][0]
                    or (is_signed and rank == best[field][0])
                ):
                    best[field] = rank, value
    said = {field: text_of(value) or "" for field, (_, value) in best.items()}

    # Only the camera knows the wall clock: Takeout's time is in UTC, and a file's is the copy's.
    time = said.get("taken_at", "")
    is_wall_clock = time and not time.isdigit() and best["taken_at"][0].tier < 2
    taken_at = time if is_wall_clock else photo.taken_at or time
    offset = "+00:00" if taken_at == time and time.isdigit() else None
    if "lat" in said and "lon" in said and not re.match("V|.*Void", said.get("gps_status", "")):
        lat, lon = (
            said[axis] + said.get(f"{axis}_ref", "")[:1] * (not said[axis][-1].isalpha())
            for axis in ("lat", "lon")
        )
        photo = photo._replace(lat=lat, lon=lon)
    # Takeout's title is the name that the file once had.
    title = None if "photoTakenTime" in sidecar else said.get("title")
    tags = said.get("tags", "")
    marks = {meaning_of(field, said[field]) for field in MEANINGS if field in said}
    return photo._replace(
        taken_at=taken_at,
        utc_offset=offset or (said.get("utc_offset") if is_wall_clock else None),
        title=title or photo.title,
        description=said.get("description") or photo.description,
        tags=(tags if "\n" in tags else re.sub("[,;]", "\n", tags)) or photo.tags,
        privacy=min(filter(None, marks - {"public"}), default=None),
    )


def _owner(entry: Entry, context: Context) -> str:
    if context.options.user_folders and len(entry.parts) > 2:
        return entry.parts[1]
    return context.options.user or entry.folder_name


def _xmp_sidecar(entry: Entry, context: Context) -> bytes:
    for stem in (entry.file_name, entry.file_name.rpartition(".")[0]):
        for suffix in (".xmp", ".XMP"):
            if place := context.media.beside(entry, stem + suffix):
                with context.media.open(place) as file:
                    return file.read(MOST_XMP_BYTES)
    return b""
