"""Finds the events in a sample of albums. Each function returns a label per photo."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from storyline.events.contents import unit_rows
from storyline.events.model import SENTENCE_SHARPNESS, WORD_PRIOR
from storyline.events.refining import merge_alike, split_lumps
from storyline.events.sampler import sample_states
from storyline.solvers.kmeans import kmeans

CAPTION_RUNS, PICTURE_RUNS = 8, 4
PICTURE_SHARPNESS = 9.0
FEW_CAPTIONS = 30

# When the runs agree.
SAME_STATE_DISTANCE = 0.5
LEAST_AGREEMENT = 0.4
LEAST_COVERAGE = 0.6

SAME_WORDS, SAME_PICTURES = 0.8, 0.5
"""Cosines from which two events are one."""


def by_captions(
    photos: pl.DataFrame,
    words: sparse.csr_array,
    sentences: np.ndarray,
    most: int,
    seed: int,
    executor: Executor,
) -> np.ndarray:
    # A caption repeated over a run of photos was written once.
    is_new = photos.select(pl.struct("album", "terms").rle_id().is_first_distinct()).to_series()
    rows = np.flatnonzero(is_new.to_numpy())
    steps, words, is_linked = photos[rows], words[rows], _is_linked(photos[rows])
    place = steps.select(((pl.int_range(pl.len()) + 0.5) / pl.len()).over("album")).to_series()
    run = partial(
        _sample,
        words,
        sentences[rows],
        SENTENCE_SHARPNESS,
        is_linked,
        place.to_numpy() * most,
        most,
        seed,
    )
    labels = _consensus(list(executor.map(run, range(CAPTION_RUNS))), most)
    labels = merge_alike(labels, words, SAME_WORDS, is_linked)
    labels = split_lumps(labels, words, most, least_recurrence(len(photos)))
    return merge_alike(labels, words, SAME_WORDS, is_linked)[is_new.cum_sum().to_numpy() - 1]


def by_pictures(
    photos: pl.DataFrame, pictures: np.ndarray, most: int, seed: int, executor: Executor
) -> np.ndarray:
    states, is_linked = min(most, round(np.sqrt(len(pictures)))), _is_linked(photos)
    _centres, initial = kmeans(pictures, states, seed=seed)
    no_words = sparse.csr_array((len(pictures), 0))
    run = partial(
        _sample, no_words, pictures.round(4), PICTURE_SHARPNESS, is_linked, initial, states, seed
    )
    labels = _consensus(list(executor.map(run, range(PICTURE_RUNS))), most)
    return merge_alike(labels, pictures, SAME_PICTURES, is_linked)


def least_recurrence(captions: int) -> int:
    """How often a word or subject must come up to count. Among a handful, once is enough."""
    return 1 if captions < FEW_CAPTIONS else 2


def _is_linked(photos: pl.DataFrame) -> np.ndarray:
    """Whether each photo is known to follow the one before."""
    follows = (pl.col("album").diff() == 0) & (pl.col("taken_at") > pl.col("taken_at").shift())
    are_ordered = pl.col("is_ordered") & pl.col("is_ordered").shift()
    return photos.select((follows & are_ordered).fill_null(False)).to_series().to_numpy()


def _sample(
    words: sparse.csr_array,
    vectors: np.ndarray,
    sharpness: float,
    is_linked: np.ndarray,
    initial: np.ndarray,
    states: int,
    seed: int,
    run: int,
) -> np.ndarray:
    return sample_states(
        words.indptr.astype(np.int64),
        words.indices.astype(np.int64),
        np.array(vectors, np.float32, order="C"),
        np.append(is_linked, False),
        initial.astype(np.int64),
        states,
        WORD_PRIOR,
        sharpness,
        np.random.default_rng([seed, run]),
    )


def _consensus(posteriors: list[np.ndarray], most: int) -> np.ndarray:
    """Group the runs' states by the photos they hold; keep the groups that recur."""
    states = np.hstack([each[:, np.unique(each.argmax(axis=1))] for each in posteriors])
    directions = unit_rows(states.T)
    distances = np.maximum(1 - directions @ directions.T, 0).astype(np.float64).round(4)
    tree = linkage(distances[np.triu_indices(len(distances), 1)], "average")
    groups = fcluster(tree, SAME_STATE_DISTANCE, "distance") - 1
    support = np.bincount(groups)
    recurs = support >= LEAST_AGREEMENT * len(posteriors)
    agreed = (states @ np.eye(len(support), dtype=np.float32)[groups])[:, recurs] / len(posteriors)
    agreed = agreed[:, np.sort(np.argsort(-agreed.sum(axis=0).round(3), kind="stable")[:most])]
    # With far more subjects than states each run bundles them its own way, and any one will do.
    is_agreed = agreed.sum() >= LEAST_COVERAGE * len(agreed)
    return (agreed if is_agreed else posteriors[0]).argmax(axis=1)
