"""A hidden Markov model of albums, fitted by zero-order collapsed variational inference.

Each photo has a belief: its probability of each state. A pass judges every photo by the counts of
all the others, so nothing confirms itself, and a state that explains nothing empties out. No
random number is drawn, so a small change to the photos makes a small change to the states.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import softmax

Evidence = Callable[[np.ndarray], np.ndarray]
"""From the beliefs to each photo's log likelihood in each state."""

PASSES, INERTIA = 25, 0.3
SMALLEST_STATE = 5
"""Halfway through, states with fewer photos fold into the others."""

# Priors, in photos or words per photo of the sample. If they did not grow with it, a large sample
# would give each wording of an event a state of its own.
WORD_PRIOR, STEP_PRIOR, PLACE_PRIOR = 1 / 20, 1 / 40, 1 / 200

BACKGROUND = 0.2
"""The share of a caption's words that come from the whole topic, whatever its state."""

TYPICAL_WORDS = 2.5

PLACES, PLACE_WEIGHT = 8, 0.5
"""A photo's place in its album counts half, as its neighbours tell much of the same."""


@dataclass(frozen=True)
class Sequences:
    """The photos of some albums, in album order."""

    album: np.ndarray
    place: np.ndarray
    """From 0, the album's start, to 1."""

    follows: np.ndarray
    """The photos that are known to come directly after the one before."""

    @classmethod
    def of(cls, photos: pl.DataFrame) -> Sequences:
        later = (pl.col("album").diff() == 0) & (pl.col("taken_at") != pl.col("taken_at").shift())
        album, place, follows = photos.select(
            pl.col("album").rle_id().cast(pl.Int64),
            place=pl.when("is_ordered")
            .then(((pl.int_range(pl.len()) + 0.5) / pl.len()).over("album", "is_ordered"))
            .otherwise(0.5),
            follows=later & pl.col("is_ordered") & pl.col("is_ordered").shift(),
        )
        return cls(album.to_numpy(), place.to_numpy(), follows.arg_true().to_numpy())


def infer(beliefs: np.ndarray, evidence: Sequence[Evidence]) -> np.ndarray:
    """Each photo's state, numbered from 0, from a first guess of photos by states."""
    for number in range(PASSES):
        sizes = beliefs.sum(axis=0)
        least = SMALLEST_STATE if number > PASSES / 2 else 0.5
        beliefs = beliefs[:, sizes >= min(least, sizes.max())].astype(np.float32)
        logits = np.log(_others(beliefs) + 1e-6) + sum(each(beliefs) for each in evidence)
        beliefs = INERTIA * beliefs + (1 - INERTIA) * softmax(logits, axis=1)
    return np.unique(beliefs.round(4).argmax(axis=1), return_inverse=True)[1]


def of_words(words: sparse.csr_array) -> Evidence:
    """A state's own words, mixed with the topic's."""
    lengths, uses = words.sum(axis=1), words.sum(axis=0)
    photo, word = words.nonzero()
    prior = WORD_PRIOR * words.shape[0]
    expected = (prior * np.sqrt(uses) / np.sqrt(uses).sum())[word, None]
    background = (BACKGROUND * uses / uses.sum())[word, None]
    # The words of a caption are not independent, so a long one counts for less than their sum.
    weights = np.sqrt(TYPICAL_WORDS / lengths[photo])
    per_photo = sparse.csr_array(
        (weights, (photo, np.arange(len(photo)))), (len(lengths), len(photo))
    )

    def evidence(beliefs: np.ndarray) -> np.ndarray:
        mentions = np.maximum((words.T @ beliefs)[word] - beliefs[photo], 0)
        totals = _others(beliefs * lengths[:, None])[photo]
        own = (mentions + expected) / (totals + prior)
        return per_photo @ np.log((1 - BACKGROUND) * own + background)

    return evidence


def of_vectors(vectors: np.ndarray, sharpness: float) -> Evidence:
    """A von Mises-Fisher likelihood. The 1 makes the direction of a small state count for less."""
    squares = (vectors**2).sum(axis=1, keepdims=True)

    def evidence(beliefs: np.ndarray) -> np.ndarray:
        sums = vectors.T @ beliefs
        products = vectors @ sums
        lengths = (sums**2).sum(axis=0) - 2 * beliefs * products + beliefs**2 * squares
        return sharpness * (products - beliefs * squares) / np.sqrt(lengths + 1)

    return evidence


def of_neighbours(albums: Sequences) -> Evidence:
    later, prior = albums.follows, STEP_PRIOR * len(albums.album)

    def evidence(beliefs: np.ndarray) -> np.ndarray:
        logits, usual = np.zeros_like(beliefs), beliefs.mean(axis=0)
        for this, other in ((later, later - 1), (later - 1, later)):
            logits[this] += _lift(beliefs[this], beliefs[other], usual, prior)
        return logits

    return evidence


def of_places(albums: Sequences) -> Evidence:
    distances = albums.place[:, None] * PLACES - np.arange(PLACES) - 0.5
    places = softmax(-(distances**2), axis=1).astype(np.float32)
    prior = PLACE_PRIOR * len(places)
    return lambda beliefs: PLACE_WEIGHT * _lift(beliefs, places, places.mean(axis=0), prior)


def of_repeats(albums: Sequences) -> Evidence:
    """A step of a script seldom comes twice in one album."""
    firsts = np.flatnonzero(np.diff(albums.album, prepend=-1))
    return lambda beliefs: -np.minimum(np.add.reduceat(beliefs, firsts)[albums.album] - beliefs, 1)


def _lift(beliefs: np.ndarray, seen: np.ndarray, usual: np.ndarray, prior: float) -> np.ndarray:
    """The log of how much likelier than `usual` each state makes what was `seen` with a photo."""
    surprise = seen / usual
    together = surprise @ (seen.T @ beliefs) - (surprise * seen).sum(axis=1)[:, None] * beliefs
    return np.log((np.maximum(together, 0) + prior) / (_others(beliefs) + prior))


def _others(counts: np.ndarray) -> np.ndarray:
    return np.maximum(counts.sum(axis=0) - counts, 0)
