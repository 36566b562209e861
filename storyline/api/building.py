from collections.abc import Mapping
from typing import Any

lazy import polars as pl

from storyline.api.session import Session
from storyline.database.connection import Database
from storyline.database.topics import choose_topic, topic_names
from storyline.errors import StorylineError
from storyline.runtime.progress import log
lazy from storyline.maintenance.erasures import finish_erasures
lazy from storyline.pipeline.build import StepRun
lazy from storyline.pipeline.side_by_side import build_topics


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
        with self._writing(scheduler=scheduler) as database:
            names = topic_names(database)
            names = names if names and topic is None else [choose_topic(database, topic)]
            if column := (settings or {}).get("codeword_column"):
                for name in names:
                    _check_column(database, name, column)
            runs = build_topics(database, names, settings, refit=refit)
            _report_skipped(runs)
            finish_erasures(database, self.path)
        text_columns = dict.fromkeys(["topic", "step", "reason", "skipped"], pl.String)
        return pl.DataFrame(runs, schema={**text_columns, "seconds": pl.Float64}, orient="row")


def _report_skipped(runs: list[StepRun]) -> None:
    for reason in dict.fromkeys(run.skipped for run in runs if run.skipped):
        names = list(dict.fromkeys(run.topic for run in runs if run.skipped == reason))
        others = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
        log.info("%s%s: %s", ", ".join(names[:3]), others, reason)


def _check_column(database: Database, topic: str, column: str) -> None:
    """A mistyped name would retire every codeword, and the names that users gave them."""
    stored = [name for (name,) in database.rows("stored_columns", topic=topic)]
    if column not in stored:
        others = f" It has {', '.join(map(repr, stored))}." if stored else ""
        raise StorylineError(
            f"Topic {topic!r} has no stored column {column!r}.{others} "
            "`storyline load --keep COLUMN` stores one."
        )
