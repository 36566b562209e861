"""Removes photos from every table, and keeps what was learned from them from being published."""

from collections.abc import Collection

from storyline.database.connection import Database
from storyline.errors import StorylineError


def mark_erased(database: Database, relation: str) -> None:
    """Something of the photos in `relation` is gone: have the next build leave no trace of it."""
    database.execute(
        f"CREATE OR REPLACE TEMP TABLE erased_photos AS SELECT photo_id FROM {relation}"
    )
    database.run("mark_erased_topics")


def erase_photos(database: Database, relation: str, spare: Collection[str] = ()) -> None:
    """Delete the photos whose ids are in `relation`, and have their topics fitted again.

    Call it inside a transaction. `relation` is a temporary table with a photo_id column;
    `spare` names tables to leave as they are.
    """
    mark_erased(database, relation)
    for name, table in database.tables.items():
        if "photo_id" in table.columns and name not in spare:
            database.execute(f"DELETE FROM {table.path} WHERE photo_id IN (FROM erased_photos)")
    database.run("delete_unused_images")
    database.execute("DROP TABLE erased_photos")


def check_publishable(database: Database, topics: Collection[str]) -> None:
    """Refuse these topics, or all if none is named, while a name may be a private caption's."""
    for (name,) in database.rows("topics_awaiting_erasure"):
        if name in topics or not topics:
            raise StorylineError(
                f"The results for {name!r} were learned from photos that have since turned "
                "private. Run `storyline build` first."
            )
