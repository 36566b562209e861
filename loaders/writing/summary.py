"""What a load has done, in numbers."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from storyline.database.connection import Database
from storyline.loaders.writing.merging import Merged

_SOCIAL_NOUNS = {"user_links": "friendships", "memberships": "memberships"}


@dataclass(frozen=True)
class Summary:
    added: int
    updated: int
    unchanged: int
    repeated: int
    filtered: int
    removed: list[str | None]
    """The picture file, if any, of each photo that has turned private."""

    untimed: dict[str, int]
    set_aside: dict[str, int]
    social: dict[str, dict[str, int]]

    @classmethod
    def of(
        cls, database: Database, merged: Merged, photos_read: int, removed: list[str | None]
    ) -> Self:
        [(added, updated, unchanged, repeated)] = database.rows("photo_outcomes")
        return cls(
            added,
            updated,
            unchanged,
            repeated + merged.rejected_records - merged.rejected_photos,
            filtered=photos_read - merged.records - merged.rejected_records,
            removed=removed,
            untimed=dict(database.rows("untimed_photos")),
            set_aside=dict(database.rows("rejection_counts")),
            social={table: counts for table, counts in merged.social.items() if counts},
        )

    @property
    def changed_social_tables(self) -> list[str]:
        return [table for table, counts in self.social.items() if counts.keys() - {"unchanged"}]

    @property
    def has_changes(self) -> bool:
        return bool(self.added or self.updated or self.removed or self.changed_social_tables)

    @property
    def is_empty(self) -> bool:
        return not (self.has_changes or self.unchanged or self.social)

    def frame(self) -> pl.DataFrame:
        photos = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}
        shows_photos = any(photos.values()) or not self.social
        rows = [(outcome, None, count) for outcome, count in photos.items() if shows_photos]
        others = [
            *(("without usable time", reason, count) for reason, count in self.untimed.items()),
            ("merged", "repeat of a photo", self.repeated),
            ("filtered out", None, self.filtered),
            *(("set aside", reason, count) for reason, count in self.set_aside.items()),
            ("removed", "turned private", len(self.removed)),
            *(
                (f"{_SOCIAL_NOUNS[table]} {outcome}", None, count)
                for table, counts in self.social.items()
                for outcome, count in counts.items()
            ),
        ]
        schema = {"outcome": pl.String, "reason": pl.String, "count": pl.Int64}
        return pl.DataFrame([*rows, *(row for row in others if row[2])], schema, orient="row")
