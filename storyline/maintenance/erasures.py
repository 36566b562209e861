"""Finishes what a load began when it erased a photo that had turned private."""

from pathlib import Path

from storyline.database.connection import Database
from storyline.database.copying import copy_database
from storyline.pipeline.side_by_side import build_topics
from storyline.runtime.destination import replacing
from storyline.runtime.progress import log


def finish_erasures(database: Database, path: Path) -> None:
    """If there were any: refit every topic that they touched, close the file and replace it."""
    if not database.execute("FROM _internal.recent_erasures"):
        return
    names = [name for (name,) in database.rows("topics_awaiting_erasure")]
    build_topics(database, names, None, refit=False)
    log.info("Rewriting %s, so that nothing of the photos that turned private is left.", path)
    with replacing(path) as draft:
        copy_database(database, draft)
        database.close()
