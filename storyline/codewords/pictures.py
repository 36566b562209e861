"""The stored vectors of pictures."""

import numpy as np
import polars as pl

from storyline.features.pictures.stored import matrix
from storyline.pipeline.topic import Topic


def vectors(topic: Topic, descriptor: str, photo_ids: pl.Series) -> np.ndarray:
    """The photos' coordinates on the topic's principal axes of a descriptor."""
    wanted = photo_ids.to_frame("photo_id").with_row_index("row_index")
    with topic.database.registered(wanted_photos=wanted):
        return matrix(topic.frame("wanted_picture_vectors", descriptor=descriptor)["vector"])
