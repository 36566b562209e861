"""The vectors behind each descriptor whose codewords are clusters."""

import numpy as np
import polars as pl
from scipy import sparse

from storyline.codewords.locating import points_of
from storyline.pipeline.topic import Topic
from storyline.solvers.kmeans import Matrix
lazy from storyline.features.pictures.stored import matrix


def vectors(topic: Topic, descriptor: str, photos: pl.DataFrame) -> Matrix:
    """One row per photo, from its `lat` and `lon`, its `terms` and `tag_terms`, or its `photo_id`.

    Positions are points in space, in kilometres. Pictures are on the topic's principal axes.
    Text is sparse, with unit rows; a photo with no known word is all zero.
    """
    if descriptor == "position":
        return points_of(photos) / 1000
    photos = photos.with_columns(row_index=pl.int_range(pl.len()))
    if descriptor != "text":
        with topic.database.registered(wanted_photos=photos):
            return matrix(topic.frame("wanted_picture_vectors", descriptor=descriptor)["vector"])
    with topic.database.registered(wanted_texts=photos):
        rows, dimensions, weights = (column.to_numpy() for column in topic.frame("text_entries"))
    words = len(topic.frame("codeword_terms"))
    texts = sparse.csr_array((weights, (rows, dimensions)), shape=(len(photos), max(words, 1)))
    lengths = np.sqrt(texts.power(2).sum(axis=1))
    texts.data /= np.repeat(lengths, np.diff(texts.indptr))
    return texts
