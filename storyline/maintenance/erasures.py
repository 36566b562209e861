"""Keeps what was learned from an erased photo inside the database."""

from collections.abc import Collection

from storyline.database.connection import Database
from storyline.errors import StorylineError


def check_publishable(database: Database, topics: Collection[str]) -> None:
    """Refuse these topics, or all if none is named, while a name may be a private caption's."""
    for (name,) in database.rows("topics_awaiting_erasure"):
        if name in topics or not topics:
            raise StorylineError(
                f"The results for {name!r} were learned from photos that have since turned "
                "private. Run `storyline build` first."
            )
