"""The vectors behind each descriptor whose codewords are clusters."""

import numpy as np
import polars as pl
from scipy import sparse

from storyline.codewords import pictures
from storyline.codewords.locating import points_of
from storyline.pipeline.topic import Topic
from storyline.solvers.kmeans import Matrix


def vectors(topic: Topic, descriptor: str, photo_ids: pl.Series) -> Matrix:
    """One row per photo. Positions are points in space, in kilometres.

    Text is sparse, with unit rows; a photo with no known word is all zero.
    """
    if descriptor == "position":
        return points_of(positions(topic, photo_ids)) / 1000
    if descriptor != "text":
        return pictures.vectors(topic, descriptor, photo_ids)
    with topic.database.registered(wanted_photos=_numbered(photo_ids)):
        rows, dimensions, weights = (column.to_numpy() for column in topic.frame("text_entries"))
    words = len(topic.frame("codeword_terms"))
    matrix = sparse.csr_array((weights, (rows, dimensions)), shape=(len(photo_ids), max(words, 1)))
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


def positions(topic: Topic, photo_ids: pl.Series) -> pl.DataFrame:
    with topic.database.registered(wanted_photos=_numbered(photo_ids)):
        return topic.frame("wanted_positions")


def _numbered(photo_ids: pl.Series) -> pl.DataFrame:
    return photo_ids.to_frame("photo_id").with_row_index("row_index")
