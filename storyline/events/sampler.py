"""Collapsed Gibbs sampling of a hidden Markov model whose states emit words and vectors.

An album is a sequence of photos. A photo's state depends on the state before it, and its words
on its state, both under symmetric Dirichlet priors.
"""

import numpy as np
from numba import njit

TRANSITION_PRIOR = 0.3
SWEEPS, AVERAGED_SWEEPS = 60, 15


@njit(nogil=True, cache=True)
def sample_states(
    starts: np.ndarray,
    words: np.ndarray,
    vectors: np.ndarray,
    is_linked: np.ndarray,
    initial: np.ndarray,
    states: int,
    word_prior: float,
    sharpness: float,
    random: np.random.Generator,
) -> np.ndarray:
    """Photos by states: the mean posterior over the last sweeps.

    Photo i has `words[starts[i]:starts[i + 1]]`, and a direction `vectors[i]`, which may be
    of no width. `is_linked[i]` says that it follows photo i - 1; the array has a last, false entry.
    """
    photos, edge = len(initial), states
    vocabulary = words.max() + 1 if len(words) else 1
    state = initial.copy()
    mentions = np.full((vocabulary, states), word_prior)
    lengths = np.full(states, word_prior * vocabulary)
    steps = np.full((states + 1, states + 1), TRANSITION_PRIOR)
    sizes = np.full(states, TRANSITION_PRIOR * (states + 1))
    sums = np.zeros((vectors.shape[1], states))
    for i in range(photos):
        steps[state[i - 1] if is_linked[i] else edge, state[i]] += 1
        steps[state[i], edge] += not is_linked[i + 1]
        _count_words(mentions, lengths, sizes, words[starts[i] : starts[i + 1]], state[i], 1)
        _add_vector(sums, vectors[i], state[i], 1)

    posterior = np.zeros((photos, states), np.float32)
    odds = np.empty(states)
    for sweep in range(SWEEPS):
        for i in range(photos):
            own = words[starts[i] : starts[i + 1]]
            before = state[i - 1] if is_linked[i] else edge
            after = state[i + 1] if is_linked[i + 1] else edge
            steps[before, state[i]] -= 1
            steps[state[i], after] -= 1
            _count_words(mentions, lengths, sizes, own, state[i], -1)
            _add_vector(sums, vectors[i], state[i], -1)

            for k in range(states):
                odds[k] = steps[before, k] * steps[k, after] / sizes[k]
            for seen in range(len(own)):
                word = own[seen]
                for k in range(states):
                    # The factor keeps the product over a caption's few dozen words in range.
                    odds[k] *= 1000 * mentions[word, k] / (lengths[k] + seen)
            if len(sums):
                _favour_close_states(odds, sums, vectors[i], sharpness)
            total = odds.sum()
            if sweep >= SWEEPS - AVERAGED_SWEEPS:
                for k in range(states):
                    posterior[i, k] += odds[k] / (total * AVERAGED_SWEEPS)
            left, drawn = random.random() * total - odds[0], 0
            while left > 0 and drawn < states - 1:
                drawn += 1
                left -= odds[drawn]

            state[i] = drawn
            steps[before, drawn] += 1
            steps[drawn, after] += 1
            _count_words(mentions, lengths, sizes, own, drawn, 1)
            _add_vector(sums, vectors[i], drawn, 1)
    return posterior


@njit(nogil=True, cache=True, inline="always")
def _count_words(
    mentions: np.ndarray, lengths: np.ndarray, sizes: np.ndarray, own: np.ndarray, k: int, sign: int
) -> None:
    sizes[k] += sign
    lengths[k] += sign * len(own)
    for word in own:
        mentions[word, k] += sign


@njit(nogil=True, cache=True, inline="always")
def _add_vector(sums: np.ndarray, vector: np.ndarray, k: int, sign: int) -> None:
    for axis in range(len(vector)):
        sums[axis, k] += sign * vector[axis]


@njit(nogil=True, cache=True)
def _favour_close_states(
    odds: np.ndarray, sums: np.ndarray, vector: np.ndarray, sharpness: float
) -> None:
    """A von Mises-Fisher likelihood. The 1 makes the direction of a small state count for less."""
    products, squares = np.zeros(len(odds)), np.ones(len(odds))
    for axis in range(len(vector)):
        for k in range(len(odds)):
            products[k] += vector[axis] * sums[axis, k]
            squares[k] += sums[axis, k] ** 2
    for k in range(len(odds)):
        odds[k] *= np.exp(sharpness * products[k] / np.sqrt(squares[k]))
