"""An alias stands for its user until some record links it to their NSID."""

from storyline.database.connection import Database
from storyline.database.topics import mark_changed

_USER_COLUMNS = ("user_id", "user_a", "user_b")
_SOCIAL_TABLES = ("user_links", "memberships")
_TABLES = (
    "photos",
    "private_photos",
    "rejected_rows",
    "load_links",
    "load_memberships",
    *_SOCIAL_TABLES,
)


def learn_aliases(database: Database) -> None:
    """Store the staged aliases, and rename their users in the source tables."""
    if not database.rows("learn_aliases"):
        return
    database.run("note_aliased_photos")
    renamed = {
        name
        for name in _TABLES
        for column in _USER_COLUMNS
        if column in database.tables[name].columns and _rename(database, name, column)
    }
    if social := renamed.intersection(_SOCIAL_TABLES):
        database.run("drop_doubled_social")
        mark_changed(database, social)


def _rename(database: Database, table: str, column: str) -> int:
    [(count,)] = database.execute(
        f"UPDATE {database.tables[table].path} AS held SET {column} = known.user_id "
        f"FROM _internal.user_aliases AS known WHERE held.{column} = known.alias"
    )
    return count
