"""Finds the photos whose words clearly name a place, and the names that only repeat one."""

from collections.abc import Sequence

import polars as pl

from storyline.features.names.evidence import gather
from storyline.features.names.keys import keys_of
from storyline.features.names.phrases import phrases_in
from storyline.features.text.words import content_words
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


def repeats_a_name(topic: Topic, names: Sequence[str], place_names: Sequence[str]) -> list[bool]:
    """Whether each name has only words of one place's name, or of the topic's."""

    def words_of(texts: Sequence[str]) -> list[list[str]]:
        return [
            keys_of(words)
            for words in content_words(pl.Series(texts, dtype=pl.String), ["en"]).to_list()
        ]

    [own, *places] = ["".join(words) for words in words_of([topic.name, *place_names])]
    return [
        any(all(word in place or word in own for word in words) for place in [own, *places])
        for words in words_of(names)
    ]
