"""The vectors behind each descriptor whose codewords are clusters."""

import numpy as np
import polars as pl
from scipy import sparse

from storyline.codewords import pictures
from storyline.pipeline.topic import Topic
from storyline.solvers.kmeans import Matrix


def vectors(topic: Topic, descriptor: str, photo_ids: pl.Series) -> Matrix:
    """One row per photo. Text is sparse, with unit rows; a photo with no known word is all zero."""
    if descriptor not in ("text", "position"):
        return pictures.vectors(topic, descriptor, photo_ids)
    wanted = photo_ids.to_frame("photo_id").with_row_index("row_index")
    with topic.database.registered(wanted_photos=wanted):
        if descriptor == "position":
            return topic.frame("position_vectors").to_numpy(order="c")
        rows, dimensions, weights = (column.to_numpy() for column in topic.frame("text_entries"))
    words = len(topic.frame("codeword_terms"))
    matrix = sparse.csr_array((weights, (rows, dimensions)), shape=(len(wanted), max(words, 1)))
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix
