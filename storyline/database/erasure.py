"""Removes photos from every table that names them."""

from collections.abc import Collection

from storyline.database.connection import Database


def erase_photos(database: Database, relation: str, spare: Collection[str] = ()) -> None:
    """Delete the photos whose ids are in `relation`, and have their topics fitted again.

    Call it inside a transaction. `relation` is a temporary table with a photo_id column;
    `spare` names tables to leave as they are.
    """
    database.execute(
        f"CREATE OR REPLACE TEMP TABLE erased_photos AS SELECT photo_id FROM {relation}"
    )
    database.run("mark_erased_topics")
    for name, table in database.tables.items():
        if "photo_id" in table.columns and name not in spare:
            database.execute(f"DELETE FROM {table.path} WHERE photo_id IN (FROM erased_photos)")
    database.run("delete_unused_images")
    database.execute("DROP TABLE erased_photos")
