"""What is loaded, built and stale."""

import polars as pl

from storyline.database.connection import Database
from storyline.pipeline.plan import plan
from storyline.pipeline.staleness import Staleness
from storyline.pipeline.topic import Topic


def status(database: Database, names: list[str]) -> pl.DataFrame:
    rows = []
    for name in names:
        with Topic(database, name) as topic:
            counts, stale = topic.frame("topic_status"), _stale_steps(topic)
            state = "not built" if counts["built_at"][0] is None else "stale" if stale else "fresh"
            rows.append(
                counts.with_columns(
                    state=pl.lit(state),
                    stale_steps=pl.lit(" ".join(stale) if state == "stale" else None, pl.String),
                    settings=pl.lit(" ".join(f"{k}={v}" for k, v in topic.chosen.items())),
                )
            )
    return pl.concat(rows) if rows else pl.DataFrame(schema={"topic": pl.String})


def _stale_steps(topic: Topic) -> list[str]:
    staleness, stale = Staleness(topic), []
    for planned in plan():
        if due := staleness.due(planned):
            staleness.ran(planned, due)
            stale.append(planned.step.name)
    return stale
