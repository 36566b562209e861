"""Moves the staged records into the source tables. Work that a load does not need is skipped."""

from dataclasses import dataclass, field
from math import ceil

from storyline.database.connection import Database
from storyline.database.erasure import erase_photos
from storyline.errors import StorylineError
from storyline.loaders.records import AlbumEntry, Alias, Link, Membership, Photo, Picture
from storyline.loaders.writing.aliases import learn_aliases
from storyline.loaders.writing.staging import Staging

PHOTOS_PER_MERGE = 400_000
FEWEST_CLASHES = 5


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


def settle_privacy(
    database: Database, staging: Staging, *, include_private: bool
) -> list[str | None]:
    """Erases the stored photos that have turned private. Returns the picture file of each."""
    states_privacy = staging.columns.get(Photo, set()) & {"privacy", "is_public"}
    if not states_privacy and not database.rows("stored_state")[0][1]:
        return []
    database.run("remember_private", include_private=include_private)
    if include_private:
        return []
    files = [path for (path,) in database.rows("find_turned_private")]
    if files:
        erase_photos(database, "turned_private", spare=("private_photos",))
        database.run("drop_empty_albums")
    database.execute("DROP TABLE turned_private")
    return files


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
    if contested >= FEWEST_CLASHES:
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
    parts = ceil(contested / PHOTOS_PER_MERGE)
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

    if Link in staging.columns:
        merged.social["user_links"] = dict(database.rows("merge_links"))
    if Membership in staging.columns:
        merged.social["memberships"] = dict(database.rows("merge_memberships"))
    return merged


def _check_ids(database: Database, contested: int) -> None:
    """Dumps may disagree about a photo, but tables that each count from 1 are not about one."""
    [(clashing, example)] = database.rows("clashing_ids")
    if clashing >= max(FEWEST_CLASHES, contested / 2):
        raise StorylineError(
            f"{clashing:,} photo ids, such as {example!r}, each stand for photos of different "
            "owners and times. Ids hold across all files and topics: make them unique, as with a "
            "prefix, or use another database."
        )
