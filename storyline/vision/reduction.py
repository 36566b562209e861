"""Projects a topic's vectors on their principal axes, where clustering is quick and less noisy."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from storyline.errors import StorylineError
from storyline.pipeline.topic import Topic
from storyline.progress import progress_bar
from storyline.vision.stored import matrix, pack, read_packed, unpack

AXES = {"sift": 32, "hog": 32, "tiny": 16}
EMBEDDING_AXES = 64


def fit_axes(topic: Topic) -> None:
    topic.clear("vector_axes")
    samples = topic.frame("axes_sample").group_by("descriptor", "model", maintain_order=True)
    for (descriptor, model), sample in samples:
        blocks = read_packed(topic.database, sample, descriptor, model)
        vectors = np.vstack([unpack(block) for block in blocks])
        axes = principal_axes(vectors, AXES.get(descriptor, EMBEDDING_AXES), topic.settings.seed)
        topic.append("vector_axes", axes.with_columns(descriptor=pl.lit(descriptor)))


def reduce_vectors(topic: Topic) -> None:
    topic.rows("delete_outdated_reductions")
    model_axes, waiting = topic.frame("vector_axes"), topic.frame("unreduced_photos")
    with progress_bar("Reducing vectors", len(waiting)) as advance:
        for (descriptor, model), photos in waiting.group_by("descriptor", "model"):
            axes = model_axes.filter(descriptor=descriptor).sort("axis")
            for block in read_packed(topic.database, photos.drop("model"), descriptor, model):
                if len(block["codes"][0]) != len(axes["codes"][0]):
                    raise StorylineError(
                        f"The {descriptor!r} vectors have changed. Run `storyline build --refit`."
                    )
                reduced = block.drop("scale", "codes").with_columns(vector=project(block, axes))
                topic.append("reduced_vectors", reduced)
                advance(len(block))


def principal_axes(vectors: np.ndarray, count: int, seed: int) -> pl.DataFrame:
    """Packed axes, scaled so that the sample's mean squared length on them is 1."""
    from sklearn.utils.extmath import randomized_svd

    mean = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    with threadpool_limits(1):
        _, spreads, axes = randomized_svd(vectors - mean, count, n_iter=4, random_state=seed)
        if spreads[0] > 0:
            axes = axes[spreads > 1e-3 * spreads[0]] * (len(vectors) / (spreads @ spreads)) ** 0.5
        else:
            axes = np.zeros_like(axes[:1])
        packed = pack(axes)
        return packed.with_columns(shift=unpack(packed) @ mean).with_row_index("axis")


def project(packed: pl.DataFrame, axes: pl.DataFrame) -> np.ndarray:
    # Sums of whole numbers are exact, so neither batches nor threads change a bit of the result.
    sums = matrix(packed["codes"]).astype(np.float64) @ matrix(axes["codes"]).T.astype(np.float64)
    scales = np.outer(packed["scale"].cast(pl.Float64), axes["scale"])
    return (sums * scales - axes["shift"].to_numpy()).astype(np.float32)
