"""The stored vectors of pictures."""

import numpy as np
import polars as pl

from storyline.pipeline.topic import Topic


def vectors(topic: Topic, descriptor: str, photo_ids: pl.Series) -> np.ndarray:
    raise NotImplementedError
