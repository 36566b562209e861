"""Names events and codewords after what their photos say or, failing that, show."""

from collections.abc import Iterator
from itertools import combinations

import polars as pl

from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence, one_vote_per_photo, tally
from storyline.features.names.keys import keys_of
from storyline.features.names.register import Register
from storyline.features.names.spelling import spellings
from storyline.features.text.words import content_words
from storyline.pipeline.topic import Topic

LEAST_LIFT = 1.5
LEAST_WHOLE = 0.3
LEAST_SHARE = 0.15
CLOSE_SECOND = 0.7
CHOICES = 5
_HOURS = {0: "night", 5: "morning", 11: "midday", 14: "afternoon", 18: "evening", 22: "night"}


def name_subjects(topic: Topic, evidence: Evidence, names: Register, clusters: int) -> None:
    """By words that many people use, then by the pictures, then by any word that is not private."""
    is_telling = pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere")
    is_telling &= ~pl.col("phrase").str.contains(
        f"^(?:{'|'.join(_topic_words(topic, evidence))})*$"
    )
    usual = evidence.shared.filter(is_telling, pl.col("share") >= LEAST_SHARE)
    _name_by_words(evidence, usual, names)
    if not all(map(names.has, range(clusters))):
        _name_by_pictures(topic, evidence, names)
    for scores in (
        evidence.shared.filter(is_telling),
        evidence.scores.filter(is_telling),
        evidence.scores,
    ):
        if not all(map(names.has, range(clusters))):
            _name_by_words(evidence, scores, names)


def _topic_words(topic: Topic, evidence: Evidence) -> list[str]:
    """Those of its name, and those that are common even outside the cluster that has most."""
    [own] = content_words(pl.Series([topic.name]), ["en"]).to_list()
    return [*keys_of(own), *evidence.topic_words["phrase"]]


def _name_by_words(evidence: Evidence, scores: pl.DataFrame, names: Register) -> None:
    listed = _strongest_first(scores)
    phrases = {each.phrase for own in listed for each in own}
    spelled = spellings(evidence.uses, phrases, as_names=False)
    for own in listed:
        choices = (", ".join(spelled[each.phrase] for each in parts) for parts in _choices(own))
        names.give(own[0].cluster, *choices)


def _choices(own: list[Candidate]) -> Iterator[tuple[Candidate, ...]]:
    """The best phrase, with a second if it is one word of two, or another cluster has it."""
    pairs = [pair for pair in combinations(own, 2) if not pair[0].overlaps(pair[1])]
    for first, second in pairs[:1]:
        is_close = second.score >= CLOSE_SECOND * own[0].score
        if is_close and first.words == second.words == 1 and second.users > 1:
            yield first, second
    yield (own[0],)
    yield from pairs
    yield from zip(own[1:])


def _name_by_pictures(topic: Topic, evidence: Evidence, names: Register) -> None:
    """By scene class or colours, and among look-alikes by the time of day."""
    seen = one_vote_per_photo(evidence.sample).join(topic.frame("picture_words"), on="photo_id")
    seen = seen.drop_nulls("word")
    if seen.is_empty():
        return
    uses = seen.select(
        "photo_id", phrase="word", words=1, is_tag=False, is_whole=True, is_common=True
    )
    hours = seen.group_by("cluster").agg(pl.col("taken_at").dt.hour().median()).drop_nulls()
    times = {
        cluster: _HOURS[max(start for start in _HOURS if start <= hour)]
        for cluster, hour in hours.rows()
    }
    for own in _strongest_first(tally(topic, seen, uses, least_users=1)):
        cluster, words = own[0].cluster, [each.phrase for each in own]
        choices = [words[0], *map(", ".join, combinations(words, 2))]
        if cluster in times:
            choices.insert(1, f"{words[0]}, {times[cluster]}")
        names.give(cluster, *choices)


def _strongest_first(scores: pl.DataFrame) -> list[list[Candidate]]:
    listed = [own[:CHOICES] for own in shortlists(scores, LEAST_WHOLE).values()]
    return sorted(listed, key=lambda own: (-own[0].score, own[0].cluster))
