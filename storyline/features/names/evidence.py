"""What the people of each cluster write, and how they spell it."""

from dataclasses import dataclass

import polars as pl

from storyline.features.names.phrases import phrases_in
from storyline.pipeline.topic import Topic

SMALLEST_CROWD = 5
"""From this many people on, a phrase counts only where two of them use it."""


@dataclass(frozen=True)
class Evidence:
    sample: pl.DataFrame
    """The rows of naming_sample."""

    uses: pl.DataFrame
    """The phrases in the sample, with `cluster` and `user_id`."""

    scores: pl.DataFrame
    """The rows of phrase_scores."""


def gather(topic: Topic, members: pl.DataFrame, *, is_place: bool) -> Evidence:
    members = members.select("photo_id", pl.col("cluster").cast(pl.Int32).fill_null(-1))
    with topic.database.registered(cluster_members=members):
        sample = topic.frame("naming_sample", is_place=is_place)
    uses = phrases_in(sample, as_lemmas=not is_place)
    is_crowd = sample["user_id"].n_unique() >= SMALLEST_CROWD
    scores = tally(topic, sample, uses, least_users=2 if is_crowd else 1)
    owners = sample.select("photo_id", "cluster", "user_id")
    return Evidence(sample, uses.join(owners, on="photo_id"), scores)


def tally(topic: Topic, sample: pl.DataFrame, uses: pl.DataFrame, least_users: int) -> pl.DataFrame:
    with topic.database.registered(named_sample=sample, phrase_uses=uses):
        return topic.frame("phrase_scores", least_users=least_users)
