"""Projects a topic's vectors on its principal axes."""

import numpy as np
import polars as pl

from storyline.errors import StorylineError
from storyline.features.pictures.stored import matrix, read_packed
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import progress_bar


def fill(topic: Topic) -> None:
    topic.rows("delete_outdated_reductions")
    if not topic.has_rows("vector_axes"):
        return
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


def project(packed: pl.DataFrame, axes: pl.DataFrame) -> np.ndarray:
    # Sums of whole numbers are exact, so neither batches nor threads change a bit of the result.
    sums = matrix(packed["codes"]).astype(np.float64) @ matrix(axes["codes"]).T.astype(np.float64)
    scales = np.outer(packed["scale"].cast(pl.Float64), axes["scale"])
    return (sums * scales - axes["shift"].to_numpy()).astype(np.float32)
