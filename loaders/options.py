"""What the user says about a load."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from os import PathLike
from typing import Any, Literal, Protocol, TypedDict, get_args
from unicodedata import normalize

lazy import polars as pl

from storyline.errors import StorylineError, unknown
from storyline.loaders.tables.names import FIELDS


class ArrowFrame(Protocol):
    """A frame of pandas, Arrow, DuckDB or any other library that speaks Arrow."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


type Source = str | PathLike[str] | pl.DataFrame | ArrowFrame
DateOrder = Literal["day-first", "month-first"]


class Reading(TypedDict, total=False):
    """How to read a source: the keywords of every operation that takes one."""

    user: str | None
    user_folders: bool
    columns: Mapping[str, str] | None
    dates: DateOrder | None
    encoding: str | None
    include_private: bool


@dataclass(frozen=True)
class LoadOptions:
    topic: str | None = None
    user: str | None = None
    user_folders: bool = False
    columns: Mapping[str, str] | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    codeword: str | None = None
    keep: Sequence[str] = ()
    include_private: bool = False
    dry_run: bool = False
    match: Sequence[str] = ()
    exclude: Sequence[str] = ()
    bbox: str | Sequence[float] | None = None
    since: str | date | None = None
    until: str | date | None = None
    whole_streams: bool = False

    def __post_init__(self) -> None:
        for name in ("keep", "match", "exclude"):
            if isinstance(value := getattr(self, name), str):
                object.__setattr__(self, name, [value])
        for name in ("topic", "user", "codeword"):
            if (value := getattr(self, name)) is not None:
                if not value.strip():
                    raise StorylineError(f"--{name} needs a name.")
                object.__setattr__(self, name, normalize("NFC", value.strip()))
        for ours in self.named_columns.keys() - set(FIELDS):
            raise StorylineError(f"--column takes OURS=THEIRS. {unknown('field', ours, FIELDS)}")
        if self.dates not in (None, *get_args(DateOrder)):
            raise unknown("date order", str(self.dates), get_args(DateOrder))
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError as error:
            raise unknown("encoding", str(self.encoding), ["utf-8", "cp1252", "gbk"]) from error

    @property
    def named_columns(self) -> Mapping[str, str]:
        return self.columns or {}

    @property
    def has_filters(self) -> bool:
        return any((self.match, self.exclude, self.bbox, self.since, self.until))
