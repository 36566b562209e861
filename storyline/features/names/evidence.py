"""What the people of each cluster write, and how they spell it."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from storyline.features.names.phrases import phrases_in
from storyline.features.text.batches import SOURCES, by_length
from storyline.pipeline.topic import Topic

SMALLEST_CROWD = 5
"""From this many people on, a phrase counts only where two of them use it."""

BATCH_BYTES = 400_000
KM_PER_DEGREE = 111
LEAST_UPLOAD = 4
"""From this many photos on, it shows whether a person stamps a phrase on most of theirs."""


@dataclass(frozen=True)
class Evidence:
    sample: pl.DataFrame
    """The rows of naming_sample, without their texts."""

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


def gather(topic: Topic, members: pl.DataFrame, *, is_place: bool) -> Evidence:
    members = members.select("photo_id", pl.col("cluster").cast(pl.Int32).fill_null(-1))
    with topic.database.registered(cluster_members=members):
        texts = topic.frame("naming_sample", is_place=is_place).with_row_index("photo")
    sample = texts.drop(SOURCES)
    least_users = 2 if sample["user_id"].n_unique() >= SMALLEST_CROWD else 1
    if least_users == 1:
        sample = one_vote_per_photo(sample)
    uses = (
        phrases_in(batch, "photo", as_lemmas=not is_place)
        for batch in by_length(texts, BATCH_BYTES)
    )
    return Evidence(sample, tally(topic, sample, uses, least_users, is_place=is_place), least_users)


def one_vote_per_photo(sample: pl.DataFrame) -> pl.DataFrame:
    return sample.with_columns(user_id="photo_id", cluster_users=pl.len().over("cluster"))


def tally(
    topic: Topic,
    sample: pl.DataFrame,
    uses: Iterable[pl.DataFrame],
    least_users: int,
    *,
    is_place: bool = False,
) -> pl.DataFrame:
    """The rows of phrase_scores, from batches of the sample's phrases."""
    photos, uploaded = pl.col("photo_count"), pl.len().over("user_id")
    latitude = pl.col("lat").quantile(0.5).over("user_id")
    voters = sample.select(
        "photo",
        "cluster",
        "cluster_users",
        person=pl.col("user_id").rank("dense"),
        stands_for=pl.col("cluster_users") / pl.col("user_id").n_unique().over("cluster"),
        part_of_visit=photos / photos.sum().over("cluster", "user_id"),
        part_of_upload=pl.when(uploaded >= LEAST_UPLOAD).then(1 / uploaded),
        north_km=KM_PER_DEGREE * pl.col("lat"),
        east_km=KM_PER_DEGREE * pl.col("lon") * latitude.radians().cos(),
    )
    visitors = sample.unique("cluster")["cluster_users"].sum()
    topic.rows("start_phrase_uses")
    for batch in uses:
        with topic.database.registered(found_phrases=batch):
            topic.rows("add_phrase_uses")
    with topic.database.registered(named_sample=voters):
        scores = topic.frame(
            "phrase_scores", least_users=least_users, visitors=visitors, is_place=is_place
        )
    topic.rows("drop_phrase_uses")
    return scores
