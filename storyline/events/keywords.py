"""Events as keywords: a caption belongs to the most telling keyword that it has, if it has any.

Where people write freely, a mixture of all words groups captions by their phrasing and by what
the whole topic is about. One word that many people use in like company marks a moment better.
"""

import numpy as np
import polars as pl
from scipy import sparse

from storyline.events.contents import one_hot
from storyline.features.names.junk import is_junk
from storyline.features.text import function_words

CANDIDATES_PER_EVENT = 8
TOPIC_WIDE = 0.1
"""A word in this share of the captions is the topic's, if it comes with all sorts of others."""

# So is a word in this share of them, if more words always come with it than a phrase has.
STAMP, LONGEST_PHRASE = 0.3, 5

# A word is part of a commoner one's keyword, as "cut" is of "cake", from these shares of its own
# captions and of the other's.
PART_OF_OWN, PART_OF_OTHER = 2 / 3, 1 / 5

COMPANY_PRIOR, PLACES = 30, 5
FEW_VOTERS = 10
"""What a keyword tells is halved if only this many use it."""

PLAIN_WORTH = 0.5
"""What a person's use of a keyword is worth, in nats, beyond what it tells of its company."""

# Light verbs, praise, time and number: they go with any event.
_VAGUE = """
    get go come take make give put let keep look see say tell want like need know think feel seem
    try use find show start begin end finish decide bring turn hold happen become help enjoy love
    hope leave left set good great nice fine bad beautiful lovely pretty gorgeous wonderful amazing
    awesome perfect happy glad excite cute cool special fun big little small large long new old
    first second last next whole full sure ready able two three four lot bit part way thing kind
    time tomorrow week year moment finally soon later afterward together even back almost people
    person man woman guy view place life other choose event
""".split()  # noqa: SIM905


def can_be_keywords(vocabulary: pl.Series, topic_words: list[str]) -> np.ndarray:
    word = pl.first()
    is_telling = word.str.contains(r"^\p{L}") & ~word.is_in(_VAGUE + topic_words) & ~is_junk(word)
    is_telling &= ~word.is_in(function_words.foreign() - function_words.HOMOGRAPHS)
    return vocabulary.to_frame().select(is_telling).to_series().to_numpy()


def by_keywords(
    words: sparse.csr_array,
    is_eligible: np.ndarray,
    voters: np.ndarray,
    place: np.ndarray,
    most: int,
    least_voters: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each caption's event, and each word's if it is a keyword. Others have -1."""
    by_voter = one_hot(voters).T
    support = (by_voter @ words).sign().sum(axis=0) * is_eligible
    ranked = np.argsort(-support, kind="stable")[: CANDIDATES_PER_EVENT * most]
    candidates = ranked[support[ranked] >= least_voters]
    candidates = candidates[~_is_topic_wide(words[:, candidates])]
    if not len(candidates):
        return np.full(words.shape[0], -1), np.full(words.shape[1], -1)

    family = np.full(words.shape[1], -1)
    family[candidates] = np.unique(_roots(words[:, candidates]), return_inverse=True)[1]
    has = (words @ one_hot(family)).sign()
    told = np.zeros(has.shape[1])
    np.maximum.at(told, family[candidates], _information(words, candidates, by_voter, place))
    by_priority = np.argsort(-told, kind="stable")
    kept, labels = _compete(
        has[:, by_priority], voters, PLAIN_WORTH + told[by_priority], most, least_voters
    )
    event = np.full(len(told) + 1, -1)
    event[by_priority[kept]] = np.arange(len(kept))
    return labels, event[family]


def with_tags_joined(
    labels: np.ndarray, keywords: np.ndarray, captions: pl.Series, vocabulary: pl.Series
) -> tuple[np.ndarray, np.ndarray]:
    """Flickr makes the tag "oldharbour" of "Old Harbour". Its event becomes that caption's."""
    written = pl.DataFrame({"word": run_together(captions), "into": labels})
    same = (
        pl.DataFrame({"word": vocabulary, "event": keywords})
        .join(written.filter(captions.str.contains(" ")), on="word")
        .filter(pl.col("event") >= 0, pl.col("into") >= 0)
        .group_by("event")
        .agg(pl.col("into").mode().min())
    )
    joined = np.append(np.arange(keywords.max(initial=-1) + 1), -1)
    joined[same["event"]] = same["into"]
    return joined[labels], joined[keywords]


def run_together(texts: pl.Series) -> pl.Series:
    return texts.str.to_lowercase().str.replace_all(r"\W", "")


def _together(words: sparse.csr_array) -> np.ndarray:
    """The share of each row's captions that have the column's word too."""
    both = (words.T @ words).toarray()
    return (both - np.diag(both.diagonal())) / both.diagonal()[:, None]


def _is_topic_wide(words: sparse.csr_array) -> np.ndarray:
    share = words.mean(axis=0)
    common = np.flatnonzero(share > TOPIC_WIDE)
    # A word that mostly comes with this one is part of its phrase, and no other subject.
    is_other_subject = _together(words)[:, common] <= (1 + share[common]) / 2
    is_other_subject[common, np.arange(len(common))] = False
    has_other = (words @ is_other_subject > 0) * words[:, common].toarray()
    is_wide = np.zeros(len(share), bool)
    is_wide[common] = has_other.mean(axis=0) > share[common] / 2
    is_wide[common] |= (share[common] > STAMP) & ((~is_other_subject).sum(axis=0) > LONGEST_PHRASE)
    return is_wide


def _roots(words: sparse.csr_array) -> np.ndarray:
    """For each word, the one whose keyword it is part of, or itself."""
    roots, together = np.arange(words.shape[1]), _together(words)
    by_use = np.argsort(-words.sum(axis=0), kind="stable")
    is_part = (together >= PART_OF_OWN) & (together.T >= PART_OF_OTHER)
    for rank, word in enumerate(by_use):
        wholes = by_use[:rank][is_part[word, by_use[:rank]]]
        if len(wholes):
            roots[word] = roots[wholes[together[word, wholes].argmax()]]
    return roots


def _information(
    words: sparse.csr_array,
    candidates: np.ndarray,
    by_voter: sparse.csc_array,
    place: np.ndarray,
) -> np.ndarray:
    """The nats that each keyword tells of a caption's other words and its place in the album.

    Each voter's captions count as one, and are predicted from those of the others.
    """
    has = words[:, candidates]
    votes = has.multiply(by_voter.T @ (by_voter @ has).power(-1))
    company = sparse.hstack([words, one_hot((place * PLACES).astype(int))], format="csr")
    counts, voters = (votes.T @ company).toarray(), votes.sum(axis=0)[:, None]
    usual = company.mean(axis=0).clip(1e-9)
    expected = COMPANY_PRIOR * usual
    held_out = ((counts - 1).clip(0) + expected) / (voters - 1 + COMPANY_PRIOR)
    gains = counts / voters * np.log(held_out / usual)
    gains -= (counts + expected) / (voters + COMPANY_PRIOR) - usual
    gains[np.arange(len(candidates)), candidates] = 0
    return (gains.sum(axis=1) * voters[:, 0] / (voters[:, 0] + FEW_VOTERS)).round(6)


def _compete(
    has: sparse.csr_array, voters: np.ndarray, worth: np.ndarray, most: int, least_voters: int
) -> tuple[np.ndarray, np.ndarray]:
    """The keywords that remain, and each caption's among them: the first that it has.

    The keyword whose captions are worth least gives them up to the others, until all have enough.
    """
    has, is_kept = has.tocsr(), np.ones(has.shape[1], bool)
    has.sort_indices()
    caption, keyword = has.nonzero()
    while True:
        caption, keyword = caption[is_kept[keyword]], keyword[is_kept[keyword]]
        wins = np.diff(caption, prepend=-1) > 0
        pairs = np.unique(voters[caption[wins]].astype(np.int64) * len(worth) + keyword[wins])
        support = np.bincount(pairs % len(worth), minlength=len(worth))
        kept = np.flatnonzero(is_kept)
        value = (support * worth * (support >= least_voters))[kept]
        if len(kept) <= most and value.all():
            labels = np.full(has.shape[0], -1)
            labels[caption[wins]] = kept.searchsorted(keyword[wins])
            return kept, labels
        is_kept[kept[::-1][value[::-1].argmin()]] = False
