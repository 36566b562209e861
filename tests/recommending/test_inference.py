"""Forward-backward and EM against sums over every path."""

from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.recommending.chain import Chain
from storyline.recommending.hints import Hints
from storyline.recommending.inference import (
    EM_ROUNDS,
    GRAPH_WEIGHT,
    clock_factors,
    move_targets,
    unknown_states,
)
from storyline.recommending.streams import UNKNOWN, Codes, Stream
from storyline.settings import Settings

SIZE = 4
IDS = np.array([3, 7, 8, 20])
seeds = st.integers(0, 1000)


def random_chain(seed):
    """Half of the pairs are links, and a link gets evidence at ten o'clock."""
    random = np.random.default_rng(seed)
    popularity = random.dirichlet(np.ones(SIZE))
    is_link = np.roll(np.eye(SIZE), 1, axis=1) + np.roll(np.eye(SIZE), 2, axis=1) > 0
    probability = random.dirichlet(np.ones(SIZE), SIZE) * is_link
    unlisted = (1 - probability.sum(axis=1)) / np.roll(popularity, 1)
    sources, targets = np.nonzero(is_link)
    links = pl.DataFrame(
        {
            "source_id": IDS[sources],
            "target_id": IDS[targets],
            "probability": probability[is_link],
            "log_gap": random.uniform(3, 8, len(sources)),
        }
    )
    states = pl.DataFrame(
        {
            "codeword_id": IDS,
            "label": list("abcd"),
            "popularity": popularity,
            "unlisted_share": unlisted,
            "odds_ratio": random.uniform(0.5, 2, SIZE),
            "burst": np.full(SIZE, 2.0),
            "users_by_hour": random.uniform(0, 5, (SIZE, 24)),
        }
    )
    edges = links.head(3).with_columns(minute=600, evidence=4.0)
    gaps = pl.DataFrame({"octave": range(18), "leaving": np.linspace(0.05, 0.9, 18)})
    smoothing = {"shrinkage": 3, "log_gap": 6, "log_gap_spread": 1.5}
    return Chain(states, links, edges, gaps, smoothing, Hints(), Settings())


def stream_of(top, seed):
    seconds = 35_900 + np.random.default_rng(seed).uniform(1, 900, len(top)).cumsum()
    return Stream(seconds, {"place": Codes(np.array(top)[:, None], np.ones((len(top), 1)))})


def dense_moves(chain, minute, gap, arrivals):
    moves = GRAPH_WEIGHT * chain.moves(minute, gap).backward(np.eye(SIZE)) + arrivals
    np.fill_diagonal(moves, 0)
    return moves / moves.sum(axis=1, keepdims=True)


def enumerate_paths(chain, stream, arrivals):
    """The unknown photos' marginals, and the expected arrivals up to a known photo."""
    top = stream.codes["place"].top
    unknown, last_known = np.flatnonzero(top == UNKNOWN), np.flatnonzero(top != UNKNOWN).max()
    steps = [
        (chain.leaving(np.arange(SIZE), minute, gap), dense_moves(chain, minute, gap, arrivals))
        for minute, gap in zip(stream.minutes, stream.gaps, strict=True)
    ]
    marginals, expected = np.zeros((len(unknown), SIZE)), np.zeros(SIZE)
    for states in product(range(SIZE), repeat=len(unknown)):
        path = top.copy()
        path[unknown] = states
        weights, arrived = chain.pace_prior * chain.opening(stream.minutes[0])[path[0]], []
        for index in range(1, len(path)):
            (leaving, moves), source, target = steps[index], path[index - 1], path[index]
            has_moved = source != target
            weights *= leaving[source] * moves[source, target] if has_moved else 1 - leaving[source]
            if has_moved and index <= last_known and UNKNOWN in top[index - 1 : index + 1]:
                arrived.append(target)
        marginals[np.arange(len(unknown)), states] += weights.sum()
        np.add.at(expected, arrived, weights.sum())
    return marginals / marginals[0].sum(), expected / marginals[0].sum()


@pytest.mark.parametrize(
    ("top", "seen", "rounds"),
    [
        ([0, 0, 1, -1, -1, -1], [1, 1, 0, 0], 1),
        ([2, -1, -1, -1, 0, 1], [0, 1, 1, 0], EM_ROUNDS),
        ([-1, 3, 3, -1, -1, 1, -1], [0, 0, 0, 0], EM_ROUNDS),
    ],
    ids=["next", "middle", "both ends"],
)
@pytest.mark.parametrize("seed", range(3))
def test_marginals_match_a_sum_over_all_paths(top, seen, rounds, seed):
    chain, stream = random_chain(seed), stream_of(top, seed)
    expected = 0
    for _ in range(rounds):
        marginals, expected = enumerate_paths(chain, stream, np.add(seen, expected))
    np.testing.assert_allclose(unknown_states(chain, stream, "place"), marginals, atol=1e-9)


@given(seeds, st.integers(0, 1439), st.none() | st.floats(0, 86_400))
def test_moves_are_probabilities_of_other_codewords(seed, minute, gap):
    moves = random_chain(seed).moves(minute, gap)
    dense = moves.backward(np.eye(SIZE))
    np.testing.assert_allclose(dense.sum(axis=1), 1)
    np.testing.assert_allclose(dense.diagonal(), 0, atol=1e-12)
    np.testing.assert_allclose(moves.forward(np.eye(SIZE)), dense.T)
    assert dense.min() > -1e-12


@given(seeds, st.lists(st.integers(0, SIZE - 1), min_size=1, max_size=6))
def test_the_scored_move_is_the_prediction_given_that_it_moves(seed, before):
    chain, stream = random_chain(seed), stream_of([*before, UNKNOWN], seed)
    [predicted] = unknown_states(chain, stream, "place")
    predicted[before[-1]] = 0
    [scored] = move_targets(chain, stream, "place", np.array([len(before)]))
    np.testing.assert_allclose(scored, predicted / predicted.sum(), atol=1e-9)


def test_a_long_gap_does_not_underflow():
    top = [0, *[UNKNOWN] * 1500, 2]
    marginals = unknown_states(random_chain(0), stream_of(top, 0), "place")
    np.testing.assert_allclose(marginals.sum(axis=1), 1)


def test_a_gap_leans_to_the_known_photo_that_is_nearer_in_time():
    top = np.array([[0], [UNKNOWN], [UNKNOWN], [2], [UNKNOWN]])
    stream = Stream(np.array([0, 10, 990, 1000, 1010]), {"place": Codes(top, np.ones((5, 1)))})
    early, late, last = clock_factors(random_chain(0), stream, "place")
    odds = 3 * (1050 / 70) ** 0.5
    np.testing.assert_allclose(early / late, [odds, 1, 1 / odds, 1])
    assert (last == 1).all()
