"""What the user says about a load."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import polars as pl

Source: TypeAlias = "str | PathLike[str] | pl.DataFrame"
DateOrder = Literal["day-first", "month-first"]


@dataclass(frozen=True)
class LoadOptions:
    topic: str | None = None
    user: str | None = None
    user_folders: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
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
