"""Ids for codewords and events that keep their meaning from one fit to the next."""

from typing import Literal

import numpy as np

from storyline.pipeline.topic import Topic

Kind = Literal["codeword", "event"]

LEAST_OVERLAP = 0.5


def carry_ids(
    topic: Topic, kind: Kind, clusters: int, new: np.ndarray, old: np.ndarray
) -> np.ndarray:
    """An id for each of a new fit's clusters: that of its match in the old fit, or a fresh one.

    `new` and `old` give the same photos' cluster (0 to `clusters` - 1) and former id; -1 is none.
    """
    ids = match_ids(clusters, new, old)
    ids[ids < 0] = fresh_ids(topic, kind, int((ids < 0).sum()))
    return ids


def match_ids(clusters: int, new: np.ndarray, old: np.ndarray) -> np.ndarray:
    """Clusters match when each is the other's best, and their Dice overlap is a half or more."""
    ids = np.full(clusters, -1, dtype=np.int32)
    in_both = (new >= 0) & (old >= 0)
    if not in_both.any():
        return ids
    old_ids, old_index = np.unique(old[in_both], return_inverse=True)
    shared = np.zeros((clusters, len(old_ids)))
    np.add.at(shared, (new[in_both], old_index), 1)
    overlap = 2 * shared / (shared.sum(axis=1, keepdims=True) + shared.sum(axis=0))
    best = overlap.argmax(axis=1)
    is_match = (overlap.argmax(axis=0)[best] == np.arange(clusters)) & (
        overlap.max(axis=1) >= LEAST_OVERLAP
    )
    ids[is_match] = old_ids[best[is_match]]
    return ids


def fresh_ids(topic: Topic, kind: Kind, count: int) -> np.ndarray:
    """Ids, from 1, that the topic has never used."""
    if not count:
        return np.empty(0, np.int32)
    [(next_id,)] = topic.rows("reserve_ids", kind=kind, amount=int(count))
    return np.arange(next_id - count, next_id, dtype=np.int32)
