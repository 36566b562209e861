from collections.abc import Sequence

lazy import polars as pl

from storyline.api.session import Session
from storyline.errors import StorylineError
lazy from storyline.graphs.audience import audience_of
lazy from storyline.graphs.personal import remove_graph, store_graph


class Personalizing(Session):
    def personalize(
        self,
        topic: str | None = None,
        *,
        for_user: str | None = None,
        month: int | str | None = None,
        near: str | Sequence[float] | None = None,
        remove: bool = False,
    ) -> pl.DataFrame:
        """Store a graph weighted for a user, a month, a (lat, lon) point, or several of them.

        Returns its rows of `personal_edges`. With `remove`, deletes it and returns none.
        """
        if for_user is None and month is None and near is None:
            raise StorylineError("Say whom the graph is for: give --for-user, --month or --near.")
        with self._writing() as database, self._built_topic(database, topic) as opened:
            audience = audience_of(opened, for_user=for_user, month=month, near=near)
            with database.transaction():
                (remove_graph if remove else store_graph)(opened, audience)
            return opened.frame("requested_edges", **audience.parameters)
