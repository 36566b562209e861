"""Fits the clusters of each descriptor, on a sample in which no one user dominates."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from storyline.codewords.carrying import carried_ids
from storyline.codewords.quantising import choose_spread, comparable, merge_close, nearest_centres
from storyline.codewords.vectors import vectors
from storyline.errors import unknown
from storyline.features.names.naming import Kind, name_clusters
from storyline.features.names.new_subjects import name_new_subjects
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log, track
from storyline.solvers.kmeans import Matrix, steady_kmeans

MOST_CODEWORDS = 600
SAMPLE_SIZE = 30_000

# The mean cosine of a text cluster's photos to its centre. Below it lies the cluster of leftovers.
LEAST_COHERENCE = 0.35

# k-means splits a popular spot or subject to use up its centres, and every step between the
# parts would pass for a move. Centres this close are one: 100 metres, or a cosine of 0.6.
SAME_CODEWORD = {"position": 0.1, "text": (2 - 2 * 0.6) ** 0.5}


def fill(topic: Topic) -> None:
    for name in topic.settings.descriptors:
        available = [each for (each,) in topic.rows("available_descriptors")]
        if name not in available:
            raise unknown("descriptor", name, available)
    for table in ("codeword_centres", "codeword_terms", "idle_centres"):
        topic.clear(table)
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
    points = vectors(topic, descriptor, sample)
    if is_text:
        has_words = points.sum(axis=1) > 0
        points, sample = points[has_words], sample.filter(has_words)
        if sample.is_empty():
            log.info("%s: no codewords from text, as no two people use the same word.", topic.name)
            return
    weights = sample["weight"].to_numpy()
    centres, assigned = steady_kmeans(points, clusters, weights, sample["draw"].to_numpy())
    if not topic.settings.codewords and descriptor in SAME_CODEWORD:
        masses = np.bincount(assigned, weights)
        if is_text:
            coherence = np.linalg.norm(centres, axis=1)
            is_subject = coherence >= min(LEAST_COHERENCE, np.median(coherence))
            centres, masses = centres[is_subject], masses[is_subject]
        centres = merge_close(centres, masses, SAME_CODEWORD[descriptor], by_cosine=is_text)
    centres = comparable(centres, by_cosine=is_text).astype(np.float32)
    _store(topic, descriptor, sample, points, centres)


def _store(
    topic: Topic, descriptor: str, sample: pl.DataFrame, points: Matrix, centres: np.ndarray
) -> None:
    nearest, distances = nearest_centres(points, centres, 2)
    is_near = np.isfinite(distances[:, 0])
    used = np.unique(nearest[is_near, 0])
    clusters = np.where(is_near, np.searchsorted(used, nearest[:, 0]), -1)
    labels = _names(topic, descriptor, sample.with_columns(cluster=clusters), centres[used])
    fitted = pl.DataFrame(
        {
            "descriptor": descriptor,
            "centre": centres[used],
            "label": pl.Series(labels, dtype=pl.String),
        }
    )
    is_named = fitted["label"].is_not_null().to_numpy()
    numbers = np.append(np.where(is_named, is_named.cumsum() - 1, -1), -1)
    members = sample.with_columns(cluster=numbers[clusters])
    ids = carried_ids(topic, descriptor, members, is_named.sum())
    topic.append(
        "codeword_centres",
        fitted.filter(is_named).with_columns(codeword_id=ids, spread=choose_spread(distances)),
    )
    topic.append("idle_centres", fitted.filter(~is_named).drop("label"))


def _names(
    topic: Topic, descriptor: str, members: pl.DataFrame, centres: np.ndarray
) -> Sequence[str | None]:
    """None for a text cluster that says nothing, or only what a place or the topic's name says."""
    if descriptor == "position":
        x, y, z = centres.T
        on_globe = np.degrees(np.column_stack([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)]))
        return name_clusters(topic, members, "place", len(centres), centres=on_globe)
    places = topic.frame("places")["label"].to_list()
    if descriptor == "text" and not topic.settings.codewords:
        phrases = topic.frame("place_phrases")["phrase"].to_list()
        return name_new_subjects(topic, members, len(centres), phrases, places)
    kind: Kind = "text" if descriptor == "text" else "picture"
    return name_clusters(topic, members, kind, len(centres), taken=places)
