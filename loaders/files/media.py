"""The picture and video files of a load, and which record each of them belongs to."""

import os
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import polars as pl

from storyline.loaders.files.entries import Entry, Kind, Place
from storyline.loaders.files.walking import Walker, printable
from storyline.loaders.notes import Notes

_PICTURE_NAME = re.compile(r"\.(jpe?g|png|gif|webp|hei[cf]|avif|tiff?|bmp)$", re.IGNORECASE)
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
    return entry.kind is Kind.IMAGE or _is_broken(entry, _PICTURE_NAME)


def candidate_ids(entry: Entry) -> list[str]:
    """The photo ids that a file's name may stand for, the likeliest first."""
    stem = entry.file_name.rpartition(".")[0]
    patterns = _VIDEO_IDS if is_video(entry) else _PICTURE_IDS
    return [found[1] for pattern in patterns if (found := pattern.fullmatch(stem))]


def _is_broken(entry: Entry, name: re.Pattern[str]) -> bool:
    return entry.kind in (Kind.EMPTY, Kind.OTHER, Kind.TEXT) and bool(name.search(entry.name))


class Media:
    """Formats `claim` the files that they name. What is left at the end is matched by id."""

    def __init__(self, entries: Iterable[Entry], walker: Walker, notes: Notes) -> None:
        self.entries = list(entries)
        self.open = walker.archives.open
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
