"""Names events and codewords after what their photos say or, failing that, show."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import polars as pl

from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence, one_vote_per_photo, tally
from storyline.features.names.phrases import phrases_of
from storyline.features.names.register import Register
from storyline.features.names.sites import towns_of
from storyline.features.names.spelling import as_name
from storyline.pipeline.topic import Topic

LEAST_LIFT = 1.5
LEAST_WHOLE = 0.45
LEAST_SHARES = (0.45, 0.15)
TOPIC_WIDE_SHARE = 0.06
CLOSE_SECOND = 0.6
CHOICES = 5
_HOURS = {0: "night", 5: "morning", 11: "midday", 14: "afternoon", 18: "evening", 22: "night"}


def name_subjects(topic: Topic, evidence: Evidence, names: Register, clusters: int) -> None:
    """By words that many people use, then by the pictures, then by any word that is not private."""
    telling = telling_scores(topic, evidence)
    shared = telling.filter(pl.col("users") >= evidence.least_users)
    for least_share in LEAST_SHARES:
        name_by_words(evidence, strongest_first(shared, least_share), names)
    if not names.covers(clusters):
        _name_by_pictures(topic, evidence, names)
    for scores in shared, telling, evidence.scores:
        if not names.covers(clusters):
            name_by_words(evidence, strongest_first(scores), names)


def telling_scores(topic: Topic, evidence: Evidence) -> pl.DataFrame:
    """Without the phrases that are as common elsewhere, or have only the topic's own words."""
    named = phrases_of([topic.name], as_lemmas=True)["phrase"]
    own_words = "|".join([*named, *_topic_words(evidence)])
    return evidence.scores.filter(
        pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere"),
        ~pl.col("phrase").str.contains(f"^(?:{own_words})*$"),
    )


def _topic_words(evidence: Evidence) -> pl.Series:
    """Those that are common outside their home: very common, if it has half of their votes."""
    least = pl.when(pl.col("focus") < 0.5).then(TOPIC_WIDE_SHARE).otherwise(3 * TOPIC_WIDE_SHARE)
    return evidence.spread.filter(pl.col("share_elsewhere") > least)["phrase"]


def name_by_words(evidence: Evidence, listed: list[list[Candidate]], names: Register) -> None:
    for own in as_shown(evidence, [own for own in listed if not names.has(own[0].cluster)]):
        choices = (", ".join(each.spelling for each in parts) for parts in _choices(own))
        names.give(own[0].cluster, *choices)


def as_shown(evidence: Evidence, listed: list[list[Candidate]]) -> list[list[Candidate]]:
    """With the tags that no title spells written as names."""
    bare = {each for own in listed for each in own if not (each.is_common or each.is_written)}
    towns = towns_of(evidence.sample) if bare else {}

    def written(each: Candidate) -> Candidate:
        name = as_name(each.spelling, towns.get(each.cluster, []))
        return replace(each, spelling=name, is_written=True)

    return [[written(each) if each in bare else each for each in own] for own in listed]


def _choices(own: list[Candidate]) -> Iterator[tuple[Candidate, ...]]:
    """The best phrase, with a second if it is one word of two, or another cluster has it."""
    best = own[0]
    for second in own[1:2]:
        is_close = (
            second.users >= min(3, max(2, best.users)) and second.score >= CLOSE_SECOND * best.score
        )
        if is_close and best.words == second.words == 1 and not second.overlaps(best):
            yield best, second
    yield (best,)
    yield from (pair for pair in combinations(own, 2) if not pair[0].overlaps(pair[1]))
    yield from zip(own[1:])


def _name_by_pictures(topic: Topic, evidence: Evidence, names: Register) -> None:
    """By scene class or colours, and among look-alikes by the time of day."""
    seen = one_vote_per_photo(evidence.sample).join(topic.frame("picture_words"), on="photo_id")
    seen = seen.drop_nulls("word")
    if seen.is_empty():
        return
    uses = seen.select(
        "photo",
        phrase="word",
        spelling="word",
        words=1,
        is_tag=False,
        is_whole=True,
        is_common=True,
    )
    hours = seen.group_by("cluster").agg(pl.col("taken_at").dt.hour().median()).drop_nulls()
    times = {
        cluster: _HOURS[max(start for start in _HOURS if start <= hour)]
        for cluster, hour in hours.rows()
    }
    for own in strongest_first(tally(topic, seen, [uses], least_users=1)):
        cluster, words = own[0].cluster, [each.phrase for each in own]
        choices = [words[0], *map(", ".join, combinations(words, 2))]
        if cluster in times:
            choices.insert(1, f"{words[0]}, {times[cluster]}")
        names.give(cluster, *choices)


def strongest_first(scores: pl.DataFrame, least_share: float = 0) -> list[list[Candidate]]:
    listed = [own[:CHOICES] for own in shortlists(scores, LEAST_WHOLE, least_share).values()]
    return sorted(listed, key=lambda own: (-own[0].score, own[0].cluster))
