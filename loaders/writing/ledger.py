"""Records a load: its topics, what it has made stale, what it brought and what it set aside."""

from collections.abc import Sequence
from datetime import UTC, datetime

import polars as pl

from storyline.database.connection import Database
from storyline.database.topics import chosen_settings, mark_changed, store_settings, topic_names
from storyline.loaders.notes import listed
from storyline.loaders.writing.staging import Staging
from storyline.loaders.writing.summary import Summary


def register_topics(
    database: Database, default_topic: str, codeword: str | None
) -> dict[str, bool]:
    """Returns the topics of the load's photos, and whether each has gained fresh ones."""
    known = topic_names(database)
    loaded = dict(database.rows("loaded_topics", default_topic=default_topic))
    for topic in loaded:
        chosen = chosen_settings(database, topic)
        wanted = chosen | ({"codeword_column": codeword} if codeword else {})
        if topic not in known or wanted != chosen:
            store_settings(database, topic, wanted)
        if topic in known and wanted != chosen:
            mark_changed(database, ["photo_extras"], [topic])
    for topic, tables in database.rows("merged_changes"):
        mark_changed(database, tables, [topic])
    return loaded


def record_load(
    database: Database,
    staging: Staging,
    summary: Summary,
    sources: Sequence[str],
    topics: Sequence[str],
    default_topic: str,
) -> int:
    """Returns the load's id. A repeat that changes nothing is filed under the one it repeats."""
    mark_changed(database, summary.changed_social_tables)
    names = {"sources": listed(sources), "topics": listed(topics) or None}
    [(load_id,)] = database.rows("same_load", **names)
    if load_id is None or summary.has_changes:
        [(load_id,)] = database.rows(
            "record_load",
            loaded_at=datetime.now(UTC).replace(tzinfo=None, microsecond=0),
            added=summary.added,
            updated=summary.updated,
            unchanged=summary.unchanged,
            set_aside=sum(summary.set_aside.values()),
            **names,
        )
    database.run("record_load_photos", load_id=load_id, default_topic=default_topic)
    if "user_links" in summary.social:
        database.run("record_load_links", load_id=load_id)
    if "memberships" in summary.social:
        database.run("record_load_memberships", load_id=load_id)
    if summary.set_aside:
        files = pl.DataFrame({"name": [file.name for file in staging.files]}).with_row_index("file")
        with database.registered(staged_files=files):
            database.run("record_rejections", load_id=load_id)
    return int(load_id)
