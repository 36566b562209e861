"""Finds the photos whose words clearly name a place."""

import duckdb
import polars as pl

from storyline.database.sqlfiles import sql_files
from storyline.features.names.evidence import BATCH_BYTES, Evidence
from storyline.features.names.keys import letters_of, skeleton
from storyline.features.names.phrases import phrases_in
from storyline.features.text.batches import SOURCES, by_length
from storyline.pipeline.topic import Topic

PHOTOS_AT_ONCE = 10_000
LEAST_USERS = 3
LEAST_FOCUS = 0.4
LEAST_LEAD = 3


def clear_phrases(evidence: Evidence) -> pl.DataFrame:
    """The `cluster` and `phrase` of each phrase that clearly means one place.

    It is no common word, many of its users are there, and far fewer at any other place.
    """
    focus = pl.col("focus")
    runner_up = focus.top_k(2).sum().over("phrase") - focus
    return (
        evidence.scores.filter(pl.col("cluster") >= 0, ~pl.col("is_common"))
        .filter(
            pl.col("users") >= LEAST_USERS, focus >= LEAST_FOCUS, focus >= LEAST_LEAD * runner_up
        )
        .select("cluster", "phrase")
        .sort("cluster", "phrase")
    )


def mentioned_places(topic: Topic, photo_ids: pl.Series, phrases: pl.DataFrame) -> pl.DataFrame:
    """The photos that use phrases of exactly one place, with the other column of `phrases`."""

    def read(result: duckdb.DuckDBPyRelation) -> list[pl.DataFrame]:
        batches = result.to_arrow_reader(PHOTOS_AT_ONCE)
        return [_mentions(pl.DataFrame(batch), phrases) for batch in batches]

    with topic.database.registered(wanted_photos=photo_ids.to_frame("photo_id")):
        found = topic.database.fetch(sql_files()["mentioning_texts"].text, read)
    return pl.concat([_no_mentions(phrases), *found]).sort("photo_id")


def _no_mentions(phrases: pl.DataFrame) -> pl.DataFrame:
    return phrases.clear().select(pl.col("phrase").alias("photo_id"), pl.exclude("phrase"))


def _mentions(photos: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    # Searching the letters is far quicker than listing the phrases, and rules out most photos.
    sought = phrases.select(skeleton(pl.col("phrase"))).to_series().to_list()
    text = skeleton(letters_of(pl.concat_str(SOURCES, ignore_nulls=True)))
    photos = photos.filter(text.str.contains_any(sought))
    if photos.is_empty():
        return _no_mentions(phrases)
    used = (
        phrases_in(batch, "photo_id", by_capitals=False).select("photo_id", "phrase")
        for batch in by_length(photos, BATCH_BYTES)
    )
    mentions = pl.concat(each.join(phrases, on="phrase") for each in used).drop("phrase").unique()
    return mentions.filter(pl.col("photo_id").is_unique())
