from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from storyline.api.session import Session
from storyline.database.connection import Database
from storyline.database.topics import choose_topic, topic_names
from storyline.errors import StorylineError
from storyline.runtime.progress import log

if TYPE_CHECKING:
    import polars as pl


class Building(Session):
    def build(
        self,
        topic: str | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        refit: bool = False,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Bring one topic, or all, up to date. Returns the steps that ran.

        `settings` are stored with the topic; None as a value restores that default.
        """
        import polars as pl

        from storyline.maintenance.erasures import finish_erasures
        from storyline.pipeline.build import build_topic
        from storyline.pipeline.topic import Topic

        runs = []
        with self._writing(scheduler=scheduler) as database:
            names = topic_names(database)
            names = names if names and topic is None else [choose_topic(database, topic)]
            if column := (settings or {}).get("codeword_column"):
                for name in names:
                    _check_column(database, name, column)
            for name in names:
                with Topic(database, name, settings) as opened:
                    topic_runs = build_topic(opened, refit=refit)
                for reason in dict.fromkeys(run.skipped for run in topic_runs if run.skipped):
                    log.info("%s: %s", name, reason)
                runs += topic_runs
            finish_erasures(database, self.path)
        text_columns = dict.fromkeys(["topic", "step", "reason", "skipped"], pl.String)
        return pl.DataFrame(runs, schema={**text_columns, "seconds": pl.Float64}, orient="row")


def _check_column(database: Database, topic: str, column: str) -> None:
    """A mistyped name would retire every codeword, and the names that users gave them."""
    stored = [name for (name,) in database.rows("stored_columns", topic=topic)]
    if column not in stored:
        others = f" It has {', '.join(map(repr, stored))}." if stored else ""
        raise StorylineError(
            f"Topic {topic!r} has no stored column {column!r}.{others} "
            "`storyline load --keep COLUMN` stores one."
        )
