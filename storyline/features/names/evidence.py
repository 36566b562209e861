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

    least_users: int
    """How many of a cluster's people make a phrase the cluster's."""

    @property
    def shared(self) -> pl.DataFrame:
        return self.scores.filter(pl.col("users") >= self.least_users)

    @property
    def spread(self) -> pl.DataFrame:
        """Each word's shares and focus, as seen from the cluster that has most of it."""
        words = self.scores.filter(words=1).group_by("phrase", "is_common")
        return words.agg(pl.col("share_elsewhere").min(), pl.col("share", "focus").max())

    @property
    def stamps(self) -> pl.Series:
        """The phrases that most of their users put on most of their photos, as with a country."""
        photos = self.sample.group_by("user_id").len("photos").filter(pl.col("photos") >= 4)
        return (
            self.uses.group_by("phrase", "user_id")
            .agg(pl.col("photo_id").n_unique())
            .join(photos, on="user_id")
            .group_by("phrase")
            .agg(pl.len(), share=(pl.col("photo_id") / pl.col("photos")).median())
            .filter(pl.col("len") > 1, pl.col("share") > 0.6)["phrase"]
        )


def gather(topic: Topic, members: pl.DataFrame, *, is_place: bool) -> Evidence:
    members = members.select("photo_id", pl.col("cluster").cast(pl.Int32).fill_null(-1))
    with topic.database.registered(cluster_members=members):
        sample = topic.frame("naming_sample", is_place=is_place)
    least_users = 2 if sample["user_id"].n_unique() >= SMALLEST_CROWD else 1
    if least_users == 1:
        sample = one_vote_per_photo(sample)
    uses = phrases_in(sample, as_lemmas=not is_place)
    scores = tally(topic, sample, uses, least_users)
    owners = sample.select("photo_id", "cluster", "user_id")
    return Evidence(sample, uses.join(owners, on="photo_id"), scores, least_users)


def one_vote_per_photo(sample: pl.DataFrame) -> pl.DataFrame:
    return sample.with_columns(user_id="photo_id", cluster_users=pl.len().over("cluster"))


def tally(topic: Topic, sample: pl.DataFrame, uses: pl.DataFrame, least_users: int) -> pl.DataFrame:
    with topic.database.registered(named_sample=sample, phrase_uses=uses):
        return topic.frame("phrase_scores", least_users=least_users)
