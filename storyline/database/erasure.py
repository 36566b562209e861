"""Removes photos from every table that names them."""

from storyline.database.connection import Database


def erase_photos(database: Database, relation: str) -> None:
    """Delete the photos whose ids are in `relation`, and have their topics fitted again.

    Call it inside a transaction. `relation` is a temporary table with a photo_id column.
    """
    database.execute(
        f"CREATE OR REPLACE TEMP TABLE erased_photos AS SELECT photo_id FROM {relation}"
    )
    database.run("mark_erased_topics")
    for table in database.tables.values():
        if "photo_id" in table.columns:
            database.execute(f"DELETE FROM {table.path} WHERE photo_id IN (FROM erased_photos)")
    database.execute("DROP TABLE erased_photos")
