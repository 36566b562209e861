"""Fits the clusters of each descriptor, on a sample in which no one user dominates."""

import numpy as np
import polars as pl

from storyline.codewords.quantising import choose_spread, comparable, merge_close, nearest_centres
from storyline.codewords.vectors import vectors
from storyline.errors import unknown
from storyline.pipeline.identities import carry_ids
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log, track
from storyline.solvers.kmeans import kmeans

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
    nearest, distances = nearest_centres(points, centres, 2)
    has_codeword = np.isfinite(distances[:, 0])
    used, assigned = np.unique(nearest[has_codeword, 0], return_inverse=True)
    sample = sample.filter(has_codeword)
    with topic.database.registered(sampled_photos=sample.with_columns(cluster_index=assigned)):
        labels = topic.frame("cluster_labels", descriptor=descriptor)["label"]
        # Not among the step's reads: the old codes lend their ids and shape nothing.
        former = topic.frame("former_codewords", descriptor=descriptor)["codeword_id"]
    ids = carry_ids(topic, "codeword", len(used), assigned, former.to_numpy())
    fitted = {
        "descriptor": descriptor,
        "codeword_id": ids,
        "centre": centres[used],
        "spread": choose_spread(distances),
        "label": labels,
    }
    topic.append("codeword_centres", pl.DataFrame(fitted))
