"""Fits the principal axes of a topic's vectors, on which clustering is quick and less noisy."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits
lazy from sklearn.utils.extmath import randomized_svd

from storyline.features.pictures.stored import pack, read_packed, unpack
from storyline.pipeline.topic import Topic

AXES = {"sift": 32, "hog": 32, "tiny": 16}
EMBEDDING_AXES = 64


def fill(topic: Topic) -> None:
    topic.clear("vector_axes")
    samples = topic.frame("axes_sample").group_by("descriptor", "model", maintain_order=True)
    for (descriptor, model), sample in samples:
        blocks = read_packed(topic.database, sample, descriptor, model)
        vectors = np.vstack([unpack(block) for block in blocks])
        axes = principal_axes(vectors, AXES.get(descriptor, EMBEDDING_AXES), topic.settings.seed)
        topic.append("vector_axes", axes.with_columns(descriptor=pl.lit(descriptor)))


def principal_axes(vectors: np.ndarray, count: int, seed: int) -> pl.DataFrame:
    """Packed axes, scaled so that the sample's mean squared length on them is 1."""
    mean = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    with threadpool_limits(1):
        _, spreads, axes = randomized_svd(vectors - mean, count, n_iter=4, random_state=seed)
        if spreads[0] > 0:
            axes = axes[spreads > 1e-3 * spreads[0]] * (len(vectors) / (spreads @ spreads)) ** 0.5
        else:
            axes = np.zeros_like(axes[:1])
        packed = pack(axes)
        return packed.with_columns(shift=unpack(packed) @ mean).with_row_index("axis")
