"""Tells whoever reads a result that it is stale. Quick, unless the code has changed."""

from storyline.database.connection import Database
from storyline.runtime.progress import log
from storyline.runtime.sources import source_digest
lazy from storyline.pipeline.staleness import stale_steps
lazy from storyline.pipeline.topic import Topic


def stale_topics(database: Database, topic: str | None = None) -> dict[str, str]:
    """What each is behind. Of all topics, or of the one named."""
    behind = {}
    for name, has_new_data, built_by in database.rows("topic_freshness", topic=topic):
        if has_new_data:
            behind[name] = "what was loaded"
        elif built_by != source_digest() and _has_stale_steps(database, name):
            behind[name] = "this release"
    return behind


def warn_if_stale(database: Database, topic: str | None = None) -> None:
    behind = stale_topics(database, topic)
    for cause in dict.fromkeys(behind.values()):
        listed = ", ".join(repr(name) for name in behind if behind[name] == cause)
        log.warning(
            "Results for %s are not up to date with %s. Run `storyline build`.", listed, cause
        )


def _has_stale_steps(database: Database, name: str) -> bool:
    with Topic(database, name) as topic:
        return bool(stale_steps(topic))
