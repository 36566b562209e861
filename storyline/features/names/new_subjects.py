"""Tells the text clusters that are a subject from those that repeat a place or the topic."""

from collections.abc import Sequence

import polars as pl

from storyline.features.names.evidence import Evidence, gather
from storyline.features.names.keys import key_of
from storyline.features.names.phrases import phrases_of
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
    known = _known(evidence, place_phrases, [topic.name, *place_names])
    shared = telling_scores(topic, evidence).filter(pl.col("users") >= evidence.least_users)
    new = [
        [each for each in own if each.phrase not in known]
        for own in strongest_first(shared, LEAST_SHARE)
        if own[0].phrase not in known
    ]
    names = Register(place_names)
    name_by_words(evidence, new, names)
    return [names[cluster] if names.has(cluster) else None for cluster in range(clusters)]


def _known(evidence: Evidence, place_phrases: Sequence[str], names: Sequence[str]) -> set[str]:
    """The phrases that say where a photo is, or which upload it came with."""
    towns = [town for around in towns_of(evidence.sample).values() for town in around]
    # A plain word of a name is new: "museum" says more than one museum's name.
    parts = phrases_of(names).filter(pl.col("is_whole") | ~pl.col("is_common"))
    keys = {
        *place_phrases,
        *parts["phrase"],
        *(key for town in towns for key in town.phrases + town.regions),
    }
    # Subjects are keyed by their stems, and places as they are written.
    key = key_of(pl.col("spelling"))
    # "Dresde" and "Dresda" begin as the city does.
    is_city = key.str.head(5).is_in([town.phrases[0][:5] for town in towns if town.is_city])
    is_city &= ~pl.col("is_common") & (key.str.len_chars() <= 8)
    spelled = evidence.scores
    return set(spelled.filter(key.is_in(keys) | is_city | pl.col("is_stamp"))["phrase"])
