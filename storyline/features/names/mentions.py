"""Finds the photos whose words clearly name a place."""

import polars as pl

from storyline.features.names.evidence import gather
from storyline.features.names.phrases import phrases_in
from storyline.pipeline.topic import Topic

LEAST_USERS = 3
LEAST_FOCUS = 0.4
LEAST_LEAD = 3


def place_phrases(topic: Topic, members: pl.DataFrame) -> pl.DataFrame:
    """The `cluster` and `phrase` of each phrase that clearly means one place.

    It is no common word, many of its users are there, and far fewer at any other place.
    """
    focus = pl.col("focus")
    runner_up = focus.top_k(2).sum().over("phrase") - focus
    return (
        gather(topic, members, is_place=True)
        .scores.filter(pl.col("cluster") >= 0, ~pl.col("is_common"))
        .filter(
            pl.col("users") >= LEAST_USERS, focus >= LEAST_FOCUS, focus >= LEAST_LEAD * runner_up
        )
        .select("cluster", "phrase")
        .sort("cluster", "phrase")
    )


def mentioned_places(topic: Topic, photo_ids: pl.Series, phrases: pl.DataFrame) -> pl.DataFrame:
    """The photos that use phrases of exactly one place, with the other column of `phrases`."""
    with topic.database.registered(wanted_photos=photo_ids.to_frame("photo_id")):
        used = phrases_in(topic.frame("mentioning_texts")).select("photo_id", "phrase")
    mentions = used.join(phrases, on="phrase").drop("phrase").unique()
    return mentions.filter(pl.col("photo_id").is_unique()).sort("photo_id")
