"""The picture and video files of a load, and which record each of them belongs to."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import polars as pl

from storyline.loaders.files.entries import Entry, Kind, Place
from storyline.loaders.files.walking import Walker, printable
from storyline.loaders.notes import Notes

_PICTURE_NAME = re.compile(r"\.(jpe?g|png|gif|webp|hei[cf]|avif|tiff?|bmp)$", re.IGNORECASE)
_RAW_NAME = re.compile(
    r"\.(cr[23w]|nef|nrw|arw|dng|raf|orf|rw2|pef|srw|rwl|raw|x3f|3fr|iiq)$", re.IGNORECASE
)
_HEIC_NAME = re.compile(r"\.hei[cf]$", re.IGNORECASE)
# What programs add to the name of an edited, copied or smaller version.
_EDITED = re.compile(
    r"-(edited|bearbeitet|modifié|editado|modificato|bewerkt)$|(?<=^img_)e(?=\d)"
    r"|[ _.-]+(copy|kopie|copie|copia|thumb(nail)?|preview|small|\d{2,4}x\d{2,4})$"
    r"|^(thumb(nail)?|tn)[_-]|\.raw-\d\d\..*"
)
_PREVIEWS = re.compile(r"_?(thumb(nail)?s?|previews?|derivatives)", re.IGNORECASE)
# After a picture's name. Takeout cuts the word short, and counts the twins of a name at the end.
_SIDECAR_END = re.compile(r"(?:\.s[a-z-]*|\.metadata|\.)?(\(\d+\))?\.json$")
_TAKEOUT_NAME_LENGTH = 46
_VIDEO_NAME = re.compile(r"\.(mp4|mov|m4v|avi|mpe?g|3gp|wmv|mkv|m2?ts|webm|flv)$", re.IGNORECASE)
# Tried in this order, since a title may hold a long number and a secret may be all digits.
_PICTURE_IDS = (
    re.compile(r"(?:.*_)?(\d+)_o"),
    re.compile(r"(\d+)_[0-9a-f]{6,10}(?:_\w{1,2})?"),
    re.compile(r"flickr_(\d+)"),
    re.compile(r"(.+)"),
)
_VIDEO_IDS = (re.compile(r"(?:.*_)?(\d+)"), *_PICTURE_IDS)


def is_video(entry: Entry) -> bool:
    """By content; by name only where the content says nothing, as in a broken download."""
    return entry.kind is Kind.VIDEO or _is_broken(entry, _VIDEO_NAME)


def is_picture(entry: Entry) -> bool:
    return entry.kind is Kind.IMAGE or any(_is_broken(entry, n) for n in (_PICTURE_NAME, _RAW_NAME))


def candidate_ids(entry: Entry) -> list[str]:
    return ids_in_name(entry.file_name, _VIDEO_IDS if is_video(entry) else _PICTURE_IDS)


def ids_in_name(name: str, patterns: Iterable[re.Pattern[str]] = _PICTURE_IDS) -> list[str]:
    """The photo ids that a file's name may stand for, the likeliest first."""
    stem = name.rpartition(".")[0]
    return [found[1] for pattern in patterns if (found := pattern.fullmatch(stem))]


def _is_broken(entry: Entry, name: re.Pattern[str]) -> bool:
    return entry.kind in (Kind.EMPTY, Kind.OTHER, Kind.TEXT) and bool(name.search(entry.name))


def _stem(entry: Entry) -> str:
    return _EDITED.sub("", entry.file_name.lower().rpartition(".")[0])


def _remoteness(entry: Entry) -> int:
    """Of several versions of a photo, the one with the least is loaded."""
    is_edited = bool(_EDITED.search(entry.file_name.lower().rpartition(".")[0]))
    return 4 * _is_among_previews(entry) + (
        3 if _RAW_NAME.search(entry.name) else 2 * is_edited + bool(_HEIC_NAME.search(entry.name))
    )


def _is_among_previews(entry: Entry) -> bool:
    return any(map(_PREVIEWS.fullmatch, entry.parts[1:-1]))


def _inner_path(entry: Entry) -> str:
    """Without its archive: Takeout parts a picture from its sidecar where a zip is full."""
    return (entry.place.member or entry.place.path).lower()


class Media:
    """Formats `claim` the files that they name. What is left at the end is matched by id."""

    def __init__(self, entries: Iterable[Entry], walker: Walker, notes: Notes) -> None:
        self.entries = list(entries)
        self.open = walker.archives.open
        self.sources = {entry.source for entry in filter(is_picture, self.entries)}
        self.sidecars: dict[Place, dict[str, Any]] = {}
        """The JSON beside a picture, where it is no record of Flickr's."""

        self.claimed: set[Place] = set()
        self.described_ids: set[str] = set()
        self.video_ids = {
            photo_id
            for entry in filter(is_video, self.entries)
            for photo_id in candidate_ids(entry)
        }
        self._candidates = {each for entry in self.entries for each in candidate_ids(entry)}
        self._walker = walker
        self._notes = notes
        self._real_folder = cache(os.path.realpath)

    def notice(self, photo_ids: pl.Series) -> None:
        """Remember which files have metadata, even if it is then filtered out or set aside."""
        if self._candidates:
            self.described_ids |= self._candidates.intersection(photo_ids)

    def originals_of(self, entry: Entry) -> list[Entry]:
        """The pictures of the same name that a RAW, edited or HEIC file may be a version of."""
        namesakes = self._by_stem.get(_stem(entry), ()) if _remoteness(entry) else ()
        return [each for each in namesakes if _remoteness(each) < _remoteness(entry)]

    def is_preview(self, entry: Entry) -> bool:
        """A folder of thumbnails holds copies, unless they are all that its source has."""
        return _is_among_previews(entry) and entry.source in self._sources_with_originals

    @cached_property
    def _sources_with_originals(self) -> set[int]:
        pictures = filter(is_picture, self.entries)
        return {entry.source for entry in pictures if not _is_among_previews(entry)}

    def described_by(self, sidecar: Entry) -> list[Place]:
        """The files that a JSON file is named after."""
        path = _inner_path(sidecar)
        end = _SIDECAR_END.search(path)
        if end is None:
            return []
        named, twin = path[: end.start()], end[1] or ""
        stem, suffix = posixpath.splitext(named)
        names = (stem + twin + suffix, named + twin, path.removesuffix(".json"))
        return next(filter(None, map(self._by_name.get, names)), [])

    @cached_property
    def _by_stem(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            if entry.kind is Kind.IMAGE:
                found[_stem(entry)].append(entry)
        return found

    @cached_property
    def _by_name(self) -> dict[str, list[Place]]:
        found = defaultdict(list)
        for entry in self.entries:
            path = _inner_path(entry)
            cut_short = path[: len(path) - len(entry.file_name) + _TAKEOUT_NAME_LENGTH]
            stem, suffix = posixpath.splitext(path)
            unedited = stem[: len(path) - len(entry.file_name)] + _stem(entry) + suffix
            for name in {path, stem, cut_short, unedited}:
                found[name].append(entry.place)
        return found

    def beside(self, entry: Entry | None, relative: str) -> Place | None:
        """The file that `entry` names, if it exists within the source. A frame has no bounds."""
        if entry and entry.place.member is not None:
            member = posixpath.join(posixpath.dirname(entry.place.member), relative)
            place = Place(entry.place.path, posixpath.normpath(member))
            exists = place.member in self._walker.archives.zip(place.path).NameToInfo
            return place if exists else None
        start = os.path.dirname(entry.place.path) if entry else ""  # noqa: PTH120
        folder, name = os.path.split(os.path.join(start, relative))  # noqa: PTH118
        path = os.path.join(self._real_folder(folder), name)  # noqa: PTH118
        if os.path.islink(path):  # noqa: PTH114
            path = os.path.realpath(path)
        is_inside = entry is None or path.startswith(entry.root.rstrip(os.sep) + os.sep)
        return Place(path) if is_inside and os.path.isfile(path) else None  # noqa: PTH113

    def claim(self, place: Place | None) -> tuple[str | None, str | None]:
        """The path and member to store for a picture. Both are None if it cannot be kept."""
        if place is None:
            return None, None
        if self.entries:
            self.claimed.add(place)
        if self._walker.is_temporary(place):
            self._notes.add(
                "Photos without a picture, as it lies in a tar or nested archive: {count}. "
                "Unpack that and load again."
            )
        elif printable(place.path) != place.path:
            self._notes.add(
                "Photos without a picture, as its path is not UTF-8: {count}, such as {example}.",
                printable(Path(place.path).name),
            )
        else:
            return place
        return None, None
