"""The topics of a database, their stored settings, and what has changed since their builds."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from storyline.database.connection import Database
from storyline.errors import StorylineError, unknown

MODEL = "model"
"""Marked as changed, in place of a table, when a topic's next build must fit again."""

MERGES = {"codeword": "codeword_merges", "event": "event_merges"}


def topic_names(database: Database) -> list[str]:
    return [name for (name,) in database.rows("topic_names")]


def choose_topic(database: Database, name: str | None) -> str:
    """The named topic, or the only one."""
    names = topic_names(database)
    if name is not None and name not in names:
        raise unknown("topic", name, names)
    if not names:
        raise StorylineError("The database holds no photos. Add some with `storyline load`.")
    if name is None and len(names) > 1:
        raise StorylineError(f"Choose a topic with --topic: {', '.join(map(repr, names))}.")
    return name or names[0]


def is_built(database: Database, topic: str) -> bool:
    return bool(database.rows("recorded_steps", topic=topic))


def chosen_settings(database: Database, topic: str) -> dict[str, Any]:
    """The settings that the user has given for a topic, without the defaults."""
    stored = database.rows("chosen_settings", topic=topic)
    return json.loads(stored[0][0]) if stored else {}


def store_settings(database: Database, topic: str, chosen: Mapping[str, Any]) -> None:
    """Record a topic, with these as all of its chosen settings."""
    database.run("store_settings", topic=topic, settings=json.dumps(chosen, sort_keys=True))


def mark_changed(
    database: Database,
    tables: Iterable[str],
    topics: Iterable[str] | None = None,
    *,
    added_by: int | None = None,
) -> None:
    """Make the steps that read these source tables stale, in the given topics or in all.

    `added_by` is a load that has only given them the rows of new photos.
    """
    names = topic_names(database) if topics is None else list(topics)
    database.run("mark_changed", tables=list(tables), topics=names, first_load=added_by)
