"""Fits the clusters of each descriptor, on a sample in which no one user dominates."""

from itertools import compress

import numpy as np
import polars as pl

from storyline.codewords.carrying import carried_ids
from storyline.codewords.quantising import choose_spread, comparable, merge_close, nearest_centres
from storyline.codewords.vectors import vectors
from storyline.errors import unknown
from storyline.features.names.mentions import repeats_a_name
from storyline.features.names.naming import name_clusters
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log, track
from storyline.solvers.kmeans import Matrix, kmeans

MOST_CODEWORDS = 600
SAMPLE_SIZE = 30_000

# The mean cosine of a text cluster's photos to its centre. Below it lies the cluster of leftovers.
LEAST_COHERENCE = 0.35

# k-means splits a popular spot or subject to use up its centres, and every step between the
# parts would pass for a move. Centres this close are one: 100 metres, or a cosine of 0.6.
SAME_CODEWORD = {"position": 0.1, "text": (2 - 2 * 0.6) ** 0.5}


def fill(topic: Topic) -> None:
    available = [name for (name,) in topic.rows("available_descriptors")]
    for name in topic.settings.descriptors:
        if name not in available:
            raise unknown("descriptor", name, available)
    topic.clear("codeword_centres")
    topic.clear("codeword_terms")
    for descriptor, photos in track(topic.rows("clustered_photo_counts"), "Fitting codewords"):
        _fit(topic, descriptor, photos)


def codewords_for(photos: int) -> int:
    """The paper's 600 at its 245,000 photos; 13 at 400, and 90 at 10,000."""
    return int(np.clip(round(photos**0.6 / 2.8), 2, MOST_CODEWORDS))


def _fit(topic: Topic, descriptor: str, photos: int) -> None:
    is_text = descriptor == "text"
    # Text starts with more clusters: many are then merged or dropped.
    clusters = topic.settings.codewords or codewords_for(3 * photos if is_text else photos)
    sample = topic.frame("codeword_sample", descriptor=descriptor, sample_size=SAMPLE_SIZE)
    if is_text:
        with topic.database.registered(sampled_photos=sample):
            topic.append_query("codeword_terms", "text_vocabulary")
    points = vectors(topic, descriptor, sample["photo_id"])
    if is_text:
        has_words = points.sum(axis=1) > 0
        points, sample = points[has_words], sample.filter(has_words)
        if sample.is_empty():
            log.info("%s: no codewords from text, as no two people use the same word.", topic.name)
            return
    weights = sample["weight"].to_numpy()
    centres, assigned = kmeans(points, clusters, weights=weights, seed=topic.settings.seed)
    if not topic.settings.codewords and descriptor in SAME_CODEWORD:
        masses = np.bincount(assigned, weights)
        if is_text:
            coherence = np.linalg.norm(centres, axis=1)
            is_subject = coherence >= min(LEAST_COHERENCE, np.median(coherence))
            centres, masses = centres[is_subject], masses[is_subject]
        centres = merge_close(centres, masses, SAME_CODEWORD[descriptor], by_cosine=is_text)
    centres = comparable(centres, by_cosine=is_text).astype(np.float32)
    members, used = _members(sample, points, centres)
    labels = _names(topic, descriptor, members, centres[used])
    if is_text and not topic.settings.codewords:
        place_names = topic.frame("places")["label"].to_list()
        is_new = ~np.array(repeats_a_name(topic, labels, place_names), dtype=bool)
        if not is_new.any():
            return
        centres, labels = centres[used][is_new], list(compress(labels, is_new))
        members, used = _members(sample, points, centres)
        labels = [labels[index] for index in used]
    fitted = {
        "descriptor": descriptor,
        "codeword_id": carried_ids(topic, descriptor, members, len(used)),
        "centre": centres[used],
        "spread": choose_spread(nearest_centres(points, centres[used], 2)[1]),
        "label": labels,
    }
    topic.append("codeword_centres", pl.DataFrame(fitted))


def _members(
    sample: pl.DataFrame, points: Matrix, centres: np.ndarray
) -> tuple[pl.DataFrame, np.ndarray]:
    """The photos with their `cluster`, or -1, and the centre that each cluster stands for."""
    nearest, distances = (column[:, 0] for column in nearest_centres(points, centres, 1))
    used = np.unique(nearest[np.isfinite(distances)])
    clusters = np.where(np.isfinite(distances), np.searchsorted(used, nearest), -1)
    return sample.with_columns(cluster=clusters), used


def _names(topic: Topic, descriptor: str, members: pl.DataFrame, centres: np.ndarray) -> list[str]:
    if descriptor == "position":
        x, y, z = centres.T
        on_globe = np.degrees(np.column_stack([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)]))
        return name_clusters(topic, members, "place", len(centres), centres=on_globe)
    if descriptor == "text":
        return name_clusters(topic, members, "text", len(centres))
    taken = topic.frame("places")["label"].to_list()
    return name_clusters(topic, members, "picture", len(centres), taken=taken)
