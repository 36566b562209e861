"""Removes a person, a load or a topic, and whatever was learned from it.

Deleted rows stay in a DuckDB file's bytes. So the work is done on a copy, and a copy of that
replaces the file: it happens whole or not at all, and nothing deleted is left.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from storyline.database.buffers import release_buffers
from storyline.database.connection import Database
from storyline.database.copying import copy_database
from storyline.database.erasure import erase_photos
from storyline.database.files import downloads_folder, open_database
from storyline.database.sqlfiles import quote
from storyline.database.temporary import materialise
from storyline.database.topics import choose_topic, is_built, mark_changed, topic_names
from storyline.errors import StorylineError, unknown
from storyline.maintenance.mentions import PHOTO_TABLES, scrub_mentions, warn_of_mentions
from storyline.pipeline.side_by_side import build_topics
from storyline.runtime.destination import replacing
from storyline.runtime.progress import log

PERSON_COLUMNS = ("user_id", "user_a", "user_b")
SOCIAL_TABLES = ("user_links", "memberships")

Removal = Callable[[Database], list[str]]
"""Deletes the source rows that are not photos, and fills the table forgotten_photos.

Returns the names of the person, if one is forgotten.
"""


def forget(original: Database, path: Path, remove: Removal) -> int:
    """Closes `original` and replaces its file. Returns how many photos went."""
    path = path.resolve()
    with replacing(path) as draft:
        working = draft.with_name(f"working-{draft.name}")
        copy_database(original, working)
        release_buffers(original)
        with open_database(working, original.resources, write=True) as database:
            with database.transaction():
                ids = remove(database)
                removed, files = _erase(database)
            built = [name for name in topic_names(database) if is_built(database, name)]
            build_topics(database, built, None, refit=False)
            if ids:
                warn_of_mentions(database, ids)
            copy_database(database, draft)
        original.close()
    downloads = downloads_folder(path)
    for file in files:
        if file.is_relative_to(downloads):
            file.unlink(missing_ok=True)
    return removed


def remove_user(database: Database, user_id: str) -> list[str]:
    ids = [name for (name,) in database.rows("user_spellings", user_id=user_id)]
    materialise(database, "personal_loads", "personal_topics")
    [(deleted,)] = database.rows("select_user_photos", ids=ids)
    for table in database.tables.values():
        for column in set(PERSON_COLUMNS) & set(table.columns):
            statement = f"DELETE FROM {table.path} WHERE list_contains($ids, {quote(column)})"
            deleted += database.execute(statement, ids=ids)[0][0]
    if not deleted:
        raise StorylineError(f"Nothing is stored about a user {user_id!r}. `users` lists the ids.")
    for topic, person in database.execute("FROM personal_topics ORDER BY ALL"):
        if person in ids and topic in topic_names(database):
            _rename_topic(database, topic)
    scrub_mentions(database, ids)
    mark_changed(database, SOCIAL_TABLES)
    return ids


def remove_load(database: Database, load_id: int) -> list[str]:
    known = [each for (each,) in database.rows("load_ids")]
    if str(load_id) not in known:
        raise unknown("load", str(load_id), known)
    thinned = {topic for (topic,) in database.rows("withdraw_load", load_id=load_id)}
    mark_changed(database, PHOTO_TABLES, thinned)
    mark_changed(database, SOCIAL_TABLES)
    database.run("select_topicless_photos")
    return []


def remove_topic(database: Database, name: str) -> list[str]:
    _delete_topic(database, choose_topic(database, name))
    database.run("select_topicless_photos")
    return []


def _erase(database: Database) -> tuple[int, list[Path]]:
    [(removed,)] = database.execute("SELECT count(*) FROM forgotten_photos")
    files = [Path(file) for (file,) in database.rows("forgotten_files")]
    # Forgetting a load must not let an older dump bring a private photo back.
    erase_photos(database, "forgotten_photos", spare=("private_photos",))
    database.run("delete_leftovers")
    for (name,) in database.rows("emptied_topics"):
        _delete_topic(database, name)
    return removed, files


def _rename_topic(database: Database, old: str) -> None:
    taken = topic_names(database)
    new = next(name for number in count(1) if (name := f"topic-{number}") not in taken)
    _change_topic(database, old, new, "UPDATE {} SET topic = $name")
    log.warning("Topic %r was named after this person. What is left of it is called %r.", old, new)


def _delete_topic(database: Database, name: str) -> None:
    _change_topic(database, name, "[forgotten]", "DELETE FROM {}")


def _change_topic(database: Database, topic: str, name: str, statement: str) -> None:
    """`name` takes its place in the ledger."""
    database.run("rename_loaded_topic", topic=topic, name=name)
    for table in database.tables.values():
        if "topic" in table.columns:
            where = f"{statement.format(table.path)} WHERE topic = $topic"
            database.execute(where, topic=topic, name=name)
