"""Removes a person, a load or a topic, and whatever was learned from it.

Deleted rows stay in a DuckDB file's bytes. So the work is done on a copy, and a copy of that
replaces the file: it happens whole or not at all, and nothing deleted is left.
"""

import re
from collections.abc import Callable
from pathlib import Path

from storyline.database.connection import Database
from storyline.database.erasure import erase_photos
from storyline.database.files import copy_database, downloads_folder, open_database
from storyline.database.sqlfiles import quote
from storyline.database.topics import MODEL, choose_topic, is_built, mark_changed, topic_names
from storyline.errors import StorylineError, unknown
from storyline.pipeline.build import build_topic
from storyline.pipeline.topic import Topic
from storyline.runtime.destination import replacing

PERSON_COLUMNS = ("user_id", "user_a", "user_b")
PHOTO_TABLES = ("photos", "photo_topics", "photo_extras", "source_albums", MODEL)
SOCIAL_TABLES = ("user_links", "memberships")

Removal = Callable[[Database], None]
"""Deletes the source rows that are not photos, and fills the table forgotten_photos."""


def forget(original: Database, path: Path, remove: Removal) -> int:
    """Closes `original` and replaces its file. Returns how many photos went."""
    path = path.resolve()
    with replacing(path) as draft:
        working = draft.with_name(f"working-{draft.name}")
        copy_database(original, working)
        with open_database(working, original.resources, write=True) as database:
            with database.transaction():
                remove(database)
                count, files = _erase(database)
            for name in topic_names(database):
                if is_built(database, name):
                    with Topic(database, name) as topic:
                        build_topic(topic)
            copy_database(database, draft)
        original.close()
    downloads = downloads_folder(path)
    for file in files:
        if file.is_relative_to(downloads):
            file.unlink(missing_ok=True)
    return count


def remove_user(database: Database, user_id: str) -> None:
    ids = [name for (name,) in database.rows("user_spellings", user_id=user_id)]
    database.run("select_user_photos", ids=ids)
    deleted = 0
    for table in database.tables.values():
        for column in set(PERSON_COLUMNS) & set(table.columns):
            statement = f"DELETE FROM {table.path} WHERE list_contains($ids, {quote(column)})"
            deleted += database.execute(statement, ids=ids)[0][0]
    if not deleted:
        raise StorylineError(f"Nothing is stored about a user {user_id!r}. `users` lists the ids.")
    names = "|".join(map(re.escape, ids))
    # A plain name such as "anna" in somebody's caption may be another Anna.
    certain = "|".join(
        re.escape(name)
        if re.search(r"\D.*\d|\d.*\D", name)
        else f"(?:photos|people)/{re.escape(name)}"
        for name in ids
    )
    word = r"(^|[^\pL\pN])(?:{})($|[^\pL\pN])".format
    mentioning = database.rows("scrub_mentions", anywhere=word(names), in_text=word(certain))
    mark_changed(database, PHOTO_TABLES, [topic for (topic,) in mentioning])
    mark_changed(database, SOCIAL_TABLES)


def remove_load(database: Database, load_id: int) -> None:
    known = [each for (each,) in database.rows("load_ids")]
    if str(load_id) not in known:
        raise unknown("load", str(load_id), known)
    thinned = {topic for (topic,) in database.rows("withdraw_load", load_id=load_id)}
    mark_changed(database, PHOTO_TABLES, thinned)
    mark_changed(database, SOCIAL_TABLES)
    database.run("select_topicless_photos")


def remove_topic(database: Database, name: str) -> None:
    _delete_topic(database, choose_topic(database, name))
    database.run("select_topicless_photos")


def _erase(database: Database) -> tuple[int, list[Path]]:
    [(count,)] = database.execute("SELECT count(*) FROM forgotten_photos")
    files = [Path(file) for (file,) in database.rows("forgotten_files")]
    # Forgetting a load must not let an older dump bring a private photo back.
    erase_photos(database, "forgotten_photos", spare=("private_photos",))
    database.run("delete_leftovers")
    for (name,) in database.rows("emptied_topics"):
        _delete_topic(database, name)
    return count, files


def _delete_topic(database: Database, name: str) -> None:
    for table in database.tables.values():
        if "topic" in table.columns:
            database.execute(f"DELETE FROM {table.path} WHERE topic = $topic", topic=name)
