"""Names events and codewords after what their photos say or, failing that, show."""

from itertools import combinations

import polars as pl

from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence, tally
from storyline.features.names.register import Register
from storyline.features.names.spelling import spellings
from storyline.pipeline.topic import Topic

LEAST_LIFT = 1.5
LEAST_SHARE_OF_PICTURES = 0.15
CHOICES = 4


def name_by_words(topic: Topic, evidence: Evidence, names: Register, least_share: float) -> None:
    telling = evidence.scores.filter(
        pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere"), pl.col("share") >= least_share
    )
    if own_words := _topic_words(topic, evidence):
        telling = telling.filter(~pl.col("phrase").str.contains(f"^(?:{'|'.join(own_words)})+$"))
    listed = {cluster: own[:CHOICES] for cluster, own in shortlists(telling).items()}
    phrases = {each.phrase for own in listed.values() for each in own}
    _give(listed, spellings(evidence.uses, phrases, as_names=False), names)


def name_by_pictures(topic: Topic, evidence: Evidence, names: Register) -> None:
    """By scene class or colours, and among look-alikes by the time of day."""
    seen = topic.frame("picture_words").join(evidence.sample, on="photo_id").drop_nulls("word")
    uses = seen.select("photo_id", phrase="word", words=1, is_tag=False, is_whole=True)
    listed = shortlists(tally(topic, evidence.sample, uses, least_users=1))
    _give(
        {cluster: own[:CHOICES] for cluster, own in listed.items()},
        {word: word for word in seen["word"]},
        names,
    )


def _topic_words(topic: Topic, evidence: Evidence) -> list[str]:
    """Those of its name, and those that are common in it and at home in no cluster."""
    words = (
        evidence.scores.filter(pl.col("words") == 1)
        .group_by("phrase")
        .agg(pl.col("focus").max(), pl.col("share_elsewhere").min())
        .filter(pl.col("focus") < 0.4, pl.col("share_elsewhere") > 0.1)
    )
    return words["phrase"].to_list()


def _give(listed: dict[int, list[Candidate]], spelled: dict[str, str], names: Register) -> None:
    """The strongest claim to a phrase wins it, and the others add their next best."""
    for cluster in sorted(listed, key=lambda cluster: (-listed[cluster][0].score, cluster)):
        own = listed[cluster]
        pairs = [pair for pair in combinations(own, 2) if not pair[0].overlaps(pair[1])]
        choices = [own[:1], *pairs, *([each] for each in own[1:])]
        names.give(
            cluster, *(", ".join(spelled[each.phrase] for each in parts) for parts in choices)
        )
