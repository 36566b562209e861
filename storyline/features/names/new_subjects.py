"""Tells the text clusters that are a subject from those that repeat a place or the topic."""

from collections.abc import Sequence

import polars as pl

from storyline.features.names.evidence import gather
from storyline.features.names.keys import key_of
from storyline.features.names.phrases import phrases_in
from storyline.features.names.register import Register
from storyline.features.names.sites import towns_of
from storyline.features.names.subjects import (
    name_by_words,
    strongest_first,
    telling_scores,
)
from storyline.pipeline.topic import Topic

LEAST_SHARE = 0.25


def name_new_subjects(
    topic: Topic,
    members: pl.DataFrame,
    clusters: int,
    place_phrases: Sequence[str],
    place_names: Sequence[str],
) -> list[str | None]:
    """Like `name_clusters` for text, with None for each cluster that is not worth a codeword.

    Such a cluster has no phrase that many of its people share, or its best one is known already.
    """
    evidence = gather(topic, members, is_place=False)
    shared = telling_scores(topic, evidence).filter(pl.col("users") >= evidence.least_users)
    towns = [town for around in towns_of(evidence.sample).values() for town in around]
    known = {
        *place_phrases,
        *evidence.stamps,
        *_phrases_of([topic.name, *place_names]),
        *(key for town in towns for key in town.phrases + town.regions),
    }
    # Subjects are keyed by their lemmas, and places as they are written.
    is_known = pl.col("phrase").is_in(known) | key_of(pl.col("spelling")).is_in(known)
    # "Dresde" and "Dresda" begin as the city does.
    cities = [town.phrases[0][:5] for town in towns if town.is_city]
    is_known |= (
        pl.col("phrase").str.head(5).is_in(cities)
        & ~pl.col("is_common")
        & (pl.col("phrase").str.len_chars() <= 8)
    )
    known = set(
        evidence.uses.select("phrase", "spelling", "is_common").unique().filter(is_known)["phrase"]
    )
    new = [
        [each for each in own if each.phrase not in known]
        for own in strongest_first(shared, LEAST_SHARE)
        if own[0].phrase not in known
    ]
    names = Register(place_names)
    name_by_words(evidence, new, names)
    return [names[cluster] if names.has(cluster) else None for cluster in range(clusters)]


def _phrases_of(names: Sequence[str]) -> pl.Series:
    """Each name and its parts, but for plain words: "museum" says more than one museum's name."""
    titles = pl.DataFrame({"title": names}, schema={"title": pl.String}).with_row_index("photo_id")
    nothing = pl.lit(None, pl.String)
    phrases = phrases_in(titles.with_columns(description=nothing, tags=nothing))
    return phrases.filter(pl.col("is_whole") | ~pl.col("is_common"))["phrase"]
