"""Finds the events in a sample of albums. Each function returns photos by events, from 0 to 1."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from storyline.events.contents import unit_rows
from storyline.events.model import SENTENCE_SHARPNESS, WORD_PRIOR
from storyline.events.sampler import sample_states
from storyline.learning.kmeans import Matrix, kmeans

CHAINS = 8
SAME_STATE_DISTANCE = 0.5
LEAST_AGREEMENT = 0.4
LEAST_COVERAGE = 0.6
SAME_CONTEXT = 0.9
SAME_CONTENT = 0.8
LEAST_LIFT = 2.0


def by_sequence(
    photos: pl.DataFrame,
    words: sparse.csr_array,
    meanings: np.ndarray,
    most: int,
    seed: int,
    executor: Executor,
) -> np.ndarray:
    """The states that independent chains of the sequence model agree on."""
    # A caption repeated over a run of photos was written once.
    is_new = photos.select(pl.struct("album", "terms").rle_id().is_first_distinct()).to_series()
    steps, words = photos.filter(is_new), words[is_new.to_numpy()]
    meanings, is_linked = meanings[is_new.to_numpy()], _is_linked(steps)
    place = (pl.int_range(pl.len()) + 0.5) / pl.len()
    initial = (steps.select(place.over("album")).to_series().to_numpy() * most).astype(np.int64)
    chain = partial(_run_chain, words, meanings, np.append(is_linked, False), initial, most, seed)
    agreed = _consensus(list(executor.map(chain, range(CHAINS))))
    merged = _merge_alike(agreed, words, is_linked)
    largest = np.sort(np.argsort(-merged.sum(axis=0), kind="stable")[:most])
    return merged[is_new.cum_sum().to_numpy() - 1][:, largest]


def by_kmeans(points: Matrix, clusters: int, seed: int) -> np.ndarray:
    _centres, labels = kmeans(points, clusters, seed=seed, restarts=10)
    return np.eye(labels.max() + 1)[labels]


def by_pictures(photos: pl.DataFrame, pictures: np.ndarray, most: int, seed: int) -> np.ndarray:
    clusters = min(most, round(np.sqrt(len(pictures))))
    _centres, labels = kmeans(pictures, clusters, seed=seed, restarts=3)
    return _merge_alike(np.eye(labels.max() + 1)[labels], pictures, _is_linked(photos))


def _is_linked(photos: pl.DataFrame) -> np.ndarray:
    """Whether each photo is known to follow the one before."""
    follows = (pl.col("album").diff() == 0) & (pl.col("taken_at") > pl.col("taken_at").shift())
    are_ordered = pl.col("is_ordered") & pl.col("is_ordered").shift()
    return photos.select((follows & are_ordered).fill_null(False)).to_series().to_numpy()


def _run_chain(
    words: sparse.csr_array,
    meanings: np.ndarray,
    is_linked: np.ndarray,
    initial: np.ndarray,
    states: int,
    seed: int,
    chain: int,
) -> np.ndarray:
    starts, indices = words.indptr.astype(np.int64), words.indices.astype(np.int64)
    random = np.random.default_rng([seed, chain])
    return sample_states(
        starts,
        indices,
        meanings,
        is_linked,
        initial,
        states,
        WORD_PRIOR,
        SENTENCE_SHARPNESS,
        random,
    )


def _consensus(posteriors: list[np.ndarray]) -> np.ndarray:
    """Group the chains' states by the captions they hold; keep the groups that recur."""
    states = np.hstack([each[:, np.unique(each.argmax(axis=1))] for each in posteriors])
    directions = unit_rows(states.T)
    distances = np.maximum(1 - directions @ directions.T, 0).astype(np.float64).round(4)
    tree = linkage(distances[np.triu_indices(len(distances), 1)], "average")
    groups = fcluster(tree, SAME_STATE_DISTANCE, "distance") - 1
    support = np.bincount(groups)
    recurs = support >= LEAST_AGREEMENT * len(posteriors)
    agreed = (states @ np.eye(len(support), dtype=np.float32)[groups])[:, recurs] / len(posteriors)
    # With far more subjects than states each chain bundles them its own way, and any one will do.
    return agreed if agreed.sum() >= LEAST_COVERAGE * len(agreed) else posteriors[0]


def _merge_alike(members: np.ndarray, content: Matrix, is_linked: np.ndarray) -> np.ndarray:
    """Merge events with the same content, and those that take turns between the same neighbours.

    With enough photos a mixture gives each wording of one event a state of its own.
    """
    follows = np.flatnonzero(is_linked)
    steps = members[follows - 1].T.astype(np.float64) @ members[follows]
    centres = (content.T @ members).T.astype(np.float64)
    groups = np.eye(members.shape[1])
    while groups.shape[1] > 1:
        between = groups.T @ steps @ groups
        contexts = unit_rows(np.sqrt(np.hstack([between, between.T])))
        by_chance = np.outer(between.sum(axis=1), between.sum(axis=0)) / max(between.sum(), 1)
        is_frequent = between > LEAST_LIFT * by_chance + 3
        directions = unit_rows(groups.T @ centres)
        margins = np.maximum(
            (is_frequent & is_frequent.T) * (contexts @ contexts.T) - SAME_CONTEXT,
            directions @ directions.T - SAME_CONTENT,
        ).round(4)
        np.fill_diagonal(margins, -1)
        if margins.max() < 0:
            break
        kept, gone = np.unravel_index(margins.argmax(), margins.shape)
        groups[:, kept] += groups[:, gone]
        groups = np.delete(groups, gone, axis=1)
    return members @ groups
