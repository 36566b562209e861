"""Events as the steps of a script: where all albums tell one story in few words, in one order.

There, order joins the wordings of one step, and parts the steps that share a word.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import entr

from storyline.events import sequences
from storyline.events.contents import one_hot, unit_rows
from storyline.events.model import SENTENCE_SHARPNESS
from storyline.events.sequences import Sequences, infer

FEWEST_PEOPLE = 10
MOST_WORDS = 120
"""The perplexity of a script's words."""

LEAST_ORDER = 0.3
"""The correlation of a caption's place with the one that its words foretell."""

TWO_STEPS = 1.7
"""A state that albums enter this often is two steps."""

# Cosines from which two states are one step: the first always, the others if they take turns.
SAME_WORDS, LIKE_WORDS, LIKE_NEIGHBOURS = 0.8, 0.5, 0.9


def follows_script(words: sparse.csr_array, albums: Sequences, people: int) -> bool:
    uses, lateness = words.sum(axis=0), albums.place - 0.5
    # Each caption is foretold from the others alone.
    foretold = words @ (lateness @ words / (uses + 1)) - lateness * (words @ (1 / (uses + 1)))
    foretold /= np.sqrt(words.sum(axis=1).clip(1))
    order = unit_rows(np.array([foretold, lateness])).prod(axis=0).sum()
    entropy = entr(uses / max(uses.sum(), 1)).sum()
    return people >= FEWEST_PEOPLE and order >= LEAST_ORDER and entropy <= np.log(MOST_WORDS)


def steps_of(
    words: sparse.csr_array,
    is_word: np.ndarray,
    sentences: np.ndarray,
    albums: Sequences,
    most: int,
) -> np.ndarray:
    """Each caption's step. At first each of the commonest words has a state."""
    evidence = [
        sequences.of_words(words),
        sequences.of_vectors(sentences, SENTENCE_SHARPNESS),
        sequences.of_neighbours(albums),
        sequences.of_places(albums),
        sequences.of_repeats(albums),
    ]
    uses = words.sum(axis=0) * is_word
    commonest = np.argsort(-uses, kind="stable")[: min(most, np.count_nonzero(uses))]
    guess = words[:, commonest].toarray() / np.sqrt(uses[commonest]) + 1e-6
    states = _merged(infer(guess / guess.sum(axis=1, keepdims=True), evidence), words, albums)
    parted = _parted(states, albums)
    if states.max() < parted.max() < most:
        states = _merged(infer(one_hot(parted).toarray(), evidence), words, albums)
    return states


def _merged(states: np.ndarray, words: sparse.csr_array, albums: Sequences) -> np.ndarray:
    members, later = one_hot(states), albums.follows
    centres = unit_rows((members.T @ words).toarray())
    steps = (members[later - 1].T @ members[later]).toarray()
    is_frequent = steps * len(later) > 2 * np.outer(steps.sum(axis=1), steps.sum(axis=0))
    contexts = unit_rows(np.sqrt(np.hstack([steps, steps.T])))
    is_alike = (centres @ centres.T >= LIKE_WORDS) | (contexts @ contexts.T >= LIKE_NEIGHBOURS)
    is_same = (centres @ centres.T >= SAME_WORDS) | (is_alike & is_frequent & is_frequent.T)
    return connected_components(is_same)[1][states]


def _parted(states: np.ndarray, albums: Sequences) -> np.ndarray:
    """The later half of a state that albums have twice, as getting on and off, is a new one."""
    members = one_hot(states)
    enters = (np.diff(states, prepend=-1) != 0) | (np.diff(albums.album, prepend=-1) != 0)
    is_twice = enters @ members >= TWO_STEPS * (one_hot(albums.album).T @ members).sign().sum(
        axis=0
    )
    is_late = albums.place > (albums.place @ members / members.sum(axis=0))[states]
    return np.where(is_twice[states] & is_late, states.max() + is_twice.cumsum()[states], states)
