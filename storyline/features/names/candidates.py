"""Each cluster's best phrases, with fragments grown into what people write around them."""

from collections import defaultdict
from collections.abc import Callable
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
    spelling: str
    users: int
    words: int
    is_common: bool
    is_written: bool
    is_stamp: bool
    is_carried: bool
    support: float
    share: float
    focus: float
    share_elsewhere: float
    score: float

    def overlaps(self, other: Candidate) -> bool:
        return self.phrase in other.phrase or other.phrase in self.phrase


def shortlists(
    scores: pl.DataFrame,
    least_whole: float,
    least_share: float = 0,
    without: Callable[[list[Candidate]], list[Candidate]] = list,
) -> dict[int, list[Candidate]]:
    """The clusters' phrases that have no longer form, best first.

    "Gallen" is a fragment if "St. Gallen" has `least_whole` of its support. A phrase, or a
    fragment of it, must have `least_share`. `without` first takes some of a cluster's phrases out.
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
        cluster: wholes
        for cluster, rivals in listed.items()
        if (wholes := _completed(without(rivals), least_whole, least_share))
    }


def _completed(rivals: list[Candidate], least_whole: float, least_share: float) -> list[Candidate]:
    """A whole phrase takes the score of its best fragment."""
    wholes: dict[str, Candidate] = {}
    for fragment in (each for each in rivals if each.share >= least_share):
        # What one person adds to the words of several is no part of a name.
        peers = [rival for rival in rivals if rival.users >= min(2, fragment.users)]
        whole = _grown(fragment, peers, least_whole * fragment.support)
        if whole is fragment and least_share:
            whole = _joined(fragment, peers, least_whole * fragment.support)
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


def _joined(word: Candidate, rivals: list[Candidate], least_support: float) -> Candidate:
    """Gives "walked down the aisle" for "aisle", if many use both words, though in other ways."""
    partners = [
        rival.phrase
        for rival in rivals
        if rival.words == 1 and rival.support >= least_support and not rival.overlaps(word)
    ]
    both = {key for other in partners for key in (word.phrase + other, other + word.phrase)}
    return next((rival for rival in rivals if rival.phrase in both), word)
