"""What the formats yield: single records, or batches that have the same fields as columns.

Values are text as the source gives it. `values.cleaning` and the SQL apply the shared rules.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import polars as pl

EXTRA = "extra:"
"""Starts the name of a batch's column that goes to photo_extras."""

MORE_TAGS = "tags#"
"""Starts the name of each further column of tags."""


class Detail(IntEnum):
    """How much a record says. Of two equally recent ones, the more detailed wins."""

    BARE = 0
    LIST = 1
    FULL = 2


class Photo(NamedTuple):
    photo_id: str | None
    user_id: str | None
    taken_at: str | None = None
    time_granularity: str | None = None
    time_unknown: str | None = None
    utc_offset: str | None = None
    uploaded_at: str | None = None
    updated_at: str | None = None
    title: str | None = None
    description: str | None = None
    tags: str | None = None
    """One tag a line."""
    lat: str | None = None
    lon: str | None = None
    accuracy: str | None = None
    license: str | None = None
    privacy: str | None = None
    is_public: str | None = None
    is_friend: str | None = None
    is_family: str | None = None
    is_position_public: str | None = None
    media: str | None = None
    image_url: str | None = None
    album_id: str | None = None
    topic: str | None = None
    path: str | None = None
    member: str | None = None
    detail: int = Detail.FULL
    extras: Mapping[str, Any] = {}
    """Other fields by name. Those that the user asked for are kept."""


class AlbumEntry(NamedTuple):
    album_id: str | None
    title: str | None
    photo_id: str | None
    position: int | None = None


class Picture(NamedTuple):
    """The pixels of a photo that another record describes."""

    photo_id: str
    path: str | None
    member: str | None


class PlainPicture(NamedTuple):
    """Marks the photo of the same file as one that no record describes."""

    file_hash: str
    scan_hash: str | None


class Link(NamedTuple):
    user_a: str | None
    user_b: str | None
    weight: str | None = None


class Membership(NamedTuple):
    user_id: str | None
    group_id: str | None
    group_name: str | None = None


class Alias(NamedTuple):
    alias: str | None
    user_id: str | None


class Rejection(NamedTuple):
    reason: str
    detail: str | None = None
    photo_id: str | None = None
    user_id: str | None = None
    place: int | None = None


Record = Photo | AlbumEntry | Picture | PlainPicture | Link | Membership | Alias | Rejection


class Batch(NamedTuple):
    """Many records of one shape. `place` numbers the rows; absent fields may be left out."""

    shape: type[Record]
    rows: pl.DataFrame


Item = Record | Batch


class Refusal(Exception):
    """Sets a whole file aside. `advice` is shown but not stored: it may quote the file."""

    def __init__(self, reason: str, detail: str, advice: str = "") -> None:
        super().__init__(f"{detail} {advice}".strip())
        self.reason = reason
        self.detail = detail
