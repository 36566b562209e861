"""What is loaded, built and stale."""

import polars as pl

from storyline.database.connection import Database
from storyline.pipeline.staleness import stale_steps
from storyline.pipeline.topic import Topic


def status(database: Database, names: list[str]) -> pl.DataFrame:
    rows = []
    for name in names:
        with Topic(database, name) as topic:
            counts, stale = topic.frame("topic_status"), stale_steps(topic)
            state = "not built" if counts["built_at"][0] is None else "stale" if stale else "fresh"
            edits = [edit for (edit,) in topic.rows("unused_edits")]
            rows.append(
                counts.with_columns(
                    state=pl.lit(state),
                    stale_steps=pl.lit(" ".join(stale) if state == "stale" else None, pl.String),
                    unused_edits=pl.lit(", ".join(edits) or None, pl.String),
                    settings=pl.lit(" ".join(f"{k}={v}" for k, v in topic.chosen.items())),
                )
            )
    return pl.concat(rows) if rows else pl.DataFrame(schema={"topic": pl.String})
