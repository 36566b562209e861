"""Finishes what a load began when it erased a photo that had turned private."""

from pathlib import Path

from storyline.database.connection import Database
from storyline.database.copying import copy_database
from storyline.pipeline.build import build_topic
from storyline.pipeline.topic import Topic
from storyline.runtime.destination import replacing
from storyline.runtime.progress import log


def finish_erasures(database: Database, path: Path) -> None:
    """If there were any: refit every topic that they touched, close the file and replace it."""
    if not database.execute("FROM _internal.recent_erasures"):
        return
    for (name,) in database.rows("topics_awaiting_erasure"):
        with Topic(database, name) as topic:
            build_topic(topic)
    log.info("Rewriting %s, so that nothing of the photos that turned private is left.", path)
    with replacing(path) as draft:
        copy_database(database, draft)
        database.close()
