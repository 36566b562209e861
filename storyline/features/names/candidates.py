"""Each cluster's best phrases, with fragments grown into what people write around them."""

from collections import defaultdict
from dataclasses import dataclass, replace

import polars as pl

SHORTLIST = 40
MOST_WORDS_REWARDED = 3
LETTERS_PER_WORD = 8


@dataclass(frozen=True)
class Candidate:
    """A row of phrase_scores."""

    cluster: int
    phrase: str
    users: int
    words: int
    is_common: bool
    support: float
    share: float
    focus: float
    share_elsewhere: float
    score: float

    def overlaps(self, other: "Candidate") -> bool:
        return self.phrase in other.phrase or other.phrase in self.phrase


def shortlists(
    scores: pl.DataFrame, least_whole: float, topic_words: tuple[str, ...] = ()
) -> dict[int, list[Candidate]]:
    """The clusters' phrases that have no longer form, best first.

    "Gallen" is a fragment if "St. Gallen" has `least_whole` of its support.
    """
    best = (
        scores.filter(pl.col("cluster") >= 0)
        .with_columns(score=pl.col("support") * pl.col("focus").sqrt())
        .sort(-pl.col("score").round(6), -pl.col("words"), "phrase")
        .group_by("cluster")
        .head(SHORTLIST)
    )
    listed = defaultdict(list)
    for row in best.iter_rows(named=True):
        listed[row["cluster"]].append(Candidate(**row))
    return {
        cluster: _completed(_unpadded(rivals, topic_words), least_whole)
        for cluster, rivals in listed.items()
    }


def _unpadded(rivals: list[Candidate], topic_words: tuple[str, ...]) -> list[Candidate]:
    """Without "Zwinger in Dresden". "Edinburgh Castle" stays, as "Castle" is no name."""

    def pads(whole: str, core: str) -> bool:
        return (whole.startswith(core) and whole.endswith(topic_words)) or (
            whole.endswith(core) and whole.startswith(topic_words)
        )

    cores = [each for each in rivals if each.words > 1 or not each.is_common]
    return [
        each
        for each in rivals
        if not any(
            each.words == core.words + 1 and pads(each.phrase, core.phrase) for core in cores
        )
    ]


def _completed(rivals: list[Candidate], least_whole: float) -> list[Candidate]:
    """A whole phrase takes the score of its best fragment."""
    wholes: dict[str, Candidate] = {}
    for fragment in rivals:
        whole = _grown(fragment, rivals, least_whole * fragment.support)
        words = max(whole.words, len(whole.phrase) / LETTERS_PER_WORD)
        reward = min(words, MOST_WORDS_REWARDED) ** 0.5 if whole.users > 1 else 1
        wholes.setdefault(whole.phrase, replace(whole, score=round(fragment.score * reward, 6)))
    return sorted(wholes.values(), key=lambda each: -each.score)


def _grown(fragment: Candidate, rivals: list[Candidate], least_support: float) -> Candidate:
    longer = [
        rival
        for rival in rivals
        if rival.words > fragment.words
        and rival.support >= least_support
        and fragment.phrase in rival.phrase
    ]
    if not longer:
        return fragment
    whole = max(longer, key=lambda each: each.support)
    return _grown(whole, longer, max(least_support, whole.support / 2))
