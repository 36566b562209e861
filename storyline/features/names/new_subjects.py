"""Tells the text clusters that are a subject from those that repeat a place or the topic."""

from collections.abc import Sequence

import polars as pl

from storyline.features.names.candidates import Candidate
from storyline.features.names.evidence import Evidence, gather
from storyline.features.names.gazetteer import well_known_places
from storyline.features.names.phrases import phrases_of
from storyline.features.names.register import Register
from storyline.features.names.sites import towns_of
from storyline.features.names.subjects import (
    as_shown,
    name_by_words,
    strongest_first,
    telling_scores,
)
from storyline.pipeline.topic import Topic

LEAST_SHARE = 0.25
LARGE_CROWD = 50
"""Among this many people, two share a word by chance."""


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
    if evidence.sample["user_id"].n_unique() >= LARGE_CROWD:
        is_backed = (pl.col("users") >= 3) & (pl.col("share") >= LEAST_SHARE)
        shared = shared.filter(is_backed.any().over("cluster"))
    listed = as_shown(evidence, strongest_first(shared, LEAST_SHARE))
    candidates = [each for own in listed for each in own]
    known = _known(evidence, candidates, place_phrases, [topic.name, *place_names])
    new = [
        [each for each in own if each.phrase not in known]
        for own in listed
        if own[0].phrase not in known
    ]
    names = Register(place_names)
    name_by_words(evidence, new, names)
    return [names[cluster] if names.has(cluster) else None for cluster in range(clusters)]


def _known(
    evidence: Evidence,
    candidates: list[Candidate],
    place_phrases: Sequence[str],
    names: Sequence[str],
) -> set[str]:
    """The phrases that say where a photo is, in whole or in part, or which upload it came with."""
    towns = {town for around in towns_of(evidence.sample).values() for town in around}
    # Subjects are keyed by their stems and places as they are written, so both are read again.
    # A plain word of a name is new: "museum" says more than one museum's name.
    parts = phrases_of([*(each.spelling for each in candidates), *names])
    parts = parts.filter(pl.col("is_whole") | ~pl.col("is_common"))
    is_candidate, phrase = pl.col("name") < len(candidates), pl.col("phrase")
    regions = {key for town in towns for key in town.regions}
    places = {
        *place_phrases,
        *parts.filter(~is_candidate)["phrase"],
        *regions,
        *(key for town in towns for key in town.phrases),
        *(well_known_places() if towns else ()),
    }
    # "Dresda" and "Saxonia" begin as the city and its state do.
    large = [*regions, *(town.phrases[0] for town in towns if town.is_city)]
    is_translated = phrase.str.head(5).is_in([key[:5] for key in large])
    is_translated &= ~pl.col("is_common") & (phrase.str.len_chars() <= 8)
    rows = parts.filter(is_candidate, phrase.is_in(places) | is_translated)["name"]
    stamps = (each.phrase for each in candidates if each.is_stamp)
    return {*stamps, *(candidates[row].phrase for row in rows)}
