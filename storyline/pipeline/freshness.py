"""Tells whoever reads a result that it is stale. Quick, unless the code has changed."""

from storyline.database.connection import Database
from storyline.database.sources import source_digest
from storyline.runtime.progress import log


def warn_if_stale(database: Database, topic: str | None = None) -> None:
    behind_data, behind_code = [], []
    for name, has_new_data, built_by in database.rows("topic_freshness", topic=topic):
        if has_new_data:
            behind_data.append(name)
        elif built_by != source_digest() and _has_stale_steps(database, name):
            behind_code.append(name)
    for names, cause in ((behind_data, "what was loaded"), (behind_code, "this release")):
        if names:
            listed = ", ".join(map(repr, names))
            log.warning(
                "Results for %s are not up to date with %s. Run `storyline build`.", listed, cause
            )


def _has_stale_steps(database: Database, name: str) -> bool:
    from storyline.pipeline.staleness import stale_steps
    from storyline.pipeline.topic import Topic

    with Topic(database, name) as topic:
        return bool(stale_steps(topic))
