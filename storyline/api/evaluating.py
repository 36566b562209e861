import json
from collections.abc import Mapping
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

lazy import polars as pl

from storyline.api.session import Session
from storyline.database.topics import choose_topic
from storyline.errors import StorylineError, unknown
from storyline.evaluation.tasks import TASKS
from storyline.runtime.progress import log
lazy from storyline.evaluation.experiment import Experiment
lazy from storyline.pipeline.topic import Topic


class Evaluating(Session):
    def evaluate(
        self,
        task: str,
        topic: str | None = None,
        *,
        truth: str | PathLike[str] | None = None,
        truth_column: str | None = None,
        folds: int = 5,
        personalized: bool = False,
        settings: Mapping[str, Any] | None = None,
    ) -> pl.DataFrame:
        """Score a task beside its baselines, store the scores in `evaluations`, and return them.

        `settings` hold for this evaluation only. `folds=1` is one split of 80% to 20%.
        """
        _check_options(task, truth, folds, personalized)
        database = self._reading()
        with Topic(database, choose_topic(database, topic), settings) as opened:
            truth_path = None if truth is None else Path(truth).expanduser()
            experiment = Experiment(opened, folds, truth_path, truth_column, personalized)
            scores = resolve_name(TASKS[task].run)(experiment)
        if not scores:
            raise StorylineError(f"Topic {opened.name!r} has no cases to score for {task!r}.")
        frame = pl.DataFrame(scores, schema_overrides={"low": pl.Float64, "high": pl.Float64})
        frame = frame.select(pl.lit(opened.name).alias("topic"), pl.lit(task).alias("task"), "*")
        stored = frame.with_columns(
            folds=folds,
            settings=pl.lit(json.dumps(opened.chosen, sort_keys=True)),
            evaluated_at=datetime.now(UTC).replace(tzinfo=None),
        )
        try:
            with self._writing() as database, database.transaction():
                database.run("clear_evaluation", topic=opened.name, task=task)
                database.insert("evaluations", stored)
        except StorylineError as error:
            # Somebody else has the file open. The scores took long enough to be worth showing.
            log.warning("The scores were not stored. %s", error)
        return frame


def _check_options(task: str, truth: object, folds: int, personalized: bool) -> None:
    if task not in TASKS:
        raise unknown("task", task, TASKS)
    if TASKS[task].truth and truth is None:
        raise StorylineError(f"Task {task!r} needs --truth FILE: a table of {TASKS[task].truth}.")
    if truth is not None and not TASKS[task].truth:
        raise StorylineError(f"Task {task!r} scores the topic's own photos. Leave out --truth.")
    if personalized and not TASKS[task].can_personalize:
        raise StorylineError(f"Task {task!r} has no personalised form. Leave out --personalized.")
    if folds < 1:
        raise StorylineError(f"There cannot be {folds} folds. Give 1 or more.")
