"""Moves the staged records into the source tables. Work that a load does not need is skipped."""

from dataclasses import dataclass, field
from math import ceil

from storyline.database.connection import Database
from storyline.errors import StorylineError
from storyline.loaders.records import (
    AlbumEntry,
    Alias,
    Link,
    Membership,
    Photo,
    Picture,
    PlainPicture,
)
from storyline.loaders.values.ids import DISTINCTIVE_ID, ROUNDED_ID
from storyline.loaders.writing.aliases import learn_aliases
from storyline.loaders.writing.staging import Staging

PHOTOS_PER_MERGE = 400_000
FEWEST_CLASHES = 5
FEWEST_CLASHES_OF_SHORT_IDS = 2


@dataclass
class Merged:
    records: int = 0
    """Of photos, without the rejected ones."""

    contested: int = 0
    """Photos with several records, a stored one included."""

    rejected_photos: int = 0
    rejected_records: int = 0
    fresh_tables: list[str] = field(default_factory=list)
    """The tables that the new photos have rows in."""

    social: dict[str, dict[str, int]] = field(default_factory=dict)
    """Counts by table and outcome."""


def resolve_users(database: Database, staging: Staging) -> None:
    if Alias in staging.columns:
        learn_aliases(database)
    if database.rows("stored_state")[0][0]:
        database.run("resolve_staged_aliases")


def merge(database: Database, staging: Staging, default_topic: str) -> Merged:
    def run(name: str, **parameters: int) -> None:
        database.run(
            name,
            default_topic=default_topic,
            extra_names=staging.extra_names,
            full_detail=staging.parameters["full_detail"],
            **parameters,
        )

    [(records, problems, may_be_contested)] = database.rows("staged_state")
    [(rejected,)] = database.rows("reject_photos") if problems else [(0,)]
    [(dropped,)] = database.rows("drop_rejected") if problems else [(0,)]
    [(contested,)] = database.rows("find_contested") if may_be_contested else [(0,)]
    [(disputed,)] = database.rows("find_disputed") if contested else [(0,)]
    if disputed >= FEWEST_CLASHES_OF_SHORT_IDS:
        _check_ids(database, contested)
    merged = Merged(
        records=records - dropped,
        contested=contested,
        rejected_photos=rejected,
        rejected_records=dropped,
        fresh_tables=["photos", "photo_topics"],
    )
    columns = staging.columns.get(Photo, set())
    run("add_fresh_photos")
    parts = ceil(disputed / PHOTOS_PER_MERGE)
    for part in range(parts):
        run("merge_photos", part=part, parts=parts)
    if contested:
        run("merge_topics")

    for column, shape, table, add, merge_rest in (
        ("extras", None, "photo_extras", "add_fresh_extras", "merge_extras"),
        ("path", Picture, "photo_files", "add_fresh_files", "merge_files"),
        ("album_id", AlbumEntry, "source_album_photos", "add_fresh_albums", "merge_album_photos"),
    ):
        if column in columns:
            run(add)
            merged.fresh_tables.append(table)
        if (column in columns and contested) or shape in staging.columns:
            run(merge_rest)
    if "album_id" in columns or AlbumEntry in staging.columns:
        run("add_albums")
    if AlbumEntry in staging.columns:
        run("merge_album_titles")

    if PlainPicture in staging.columns:
        run("merge_plain_pictures")
    if Link in staging.columns:
        merged.social["user_links"] = dict(database.rows("merge_links", rounded_id=ROUNDED_ID))
    if Membership in staging.columns:
        merged.social["memberships"] = dict(
            database.rows("merge_memberships", rounded_id=ROUNDED_ID)
        )
    return merged


def _check_ids(database: Database, contested: int) -> None:
    """Dumps may disagree about a photo, but tables that each count from 1 are not about one."""
    [(clashing, short, example)] = database.rows("clashing_ids", distinctive_id=DISTINCTIVE_ID)
    is_plain = clashing >= FEWEST_CLASHES or short >= FEWEST_CLASHES_OF_SHORT_IDS
    if is_plain and clashing >= contested / 2:
        raise StorylineError(
            f"{clashing:,} photo ids, such as {example!r}, each stand for different photos. Ids "
            "hold across all files and topics: make them unique, or add --column photo_id= to have "
            "new ones made from the rows."
        )
