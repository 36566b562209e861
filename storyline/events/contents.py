"""Albums' photos with what they say and show, as a frame and as matrices."""

import numpy as np
import polars as pl
from scipy import sparse

from storyline.pipeline.topic import Topic


def contents_of(topic: Topic, members: pl.DataFrame) -> pl.DataFrame:
    """Rows of album_members in album order, with their content. `album` numbers the albums."""
    numbered = members.with_columns(album=pl.col("album_id").rank("dense") - 1)
    with topic.database.registered(wanted_members=numbered):
        return topic.frame("album_contents")


def with_positions(topic: Topic, contents: pl.DataFrame) -> pl.DataFrame:
    """Adds `lat` and `lon`."""
    wanted = contents.select("photo_id").with_row_index("row_index")
    with topic.database.registered(wanted_photos=wanted):
        return contents.hstack(topic.frame("wanted_positions"))


def dense(vectors: pl.Series, width: int | None = None) -> np.ndarray:
    """A column of vectors as a matrix, with zeros for NULL."""
    present = vectors.drop_nulls()
    if width is None:
        width = len(present[0]) if len(present) else 0
    matrix = np.zeros((len(vectors), width), np.float32)
    if width and len(present):
        matrix[vectors.is_not_null().to_numpy()] = present.list.to_array(width)
    return matrix


def incidence(words: pl.Series, vocabulary: pl.Series) -> sparse.csr_array:
    """Ones where a row's list has a word of the vocabulary."""
    found = (
        words.to_frame("word")
        .with_row_index("row")
        .explode("word")
        .join(vocabulary.to_frame("word").with_row_index("column"), on="word")
    )
    cells = found["row"].to_numpy().astype(np.int32), found["column"].to_numpy().astype(np.int32)
    shape = (len(words), len(vocabulary))
    return sparse.csr_array((np.ones(len(found), np.float32), cells), shape).sign()


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)


def centred(vectors: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """Directions from the mean. A row of zeros stands for no vector, and stays so."""
    return unit_rows(vectors - mean) * vectors.any(axis=1, keepdims=True)


def weighted_rows(words: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Each word at its weight, and each row of unit length."""
    scaled = words.copy()
    scaled.data = weights[words.indices].astype(np.float32)
    lengths = np.sqrt((words @ weights**2).astype(np.float32))
    scaled.data /= np.repeat(np.maximum(lengths, 1e-12), np.diff(words.indptr))
    return scaled


def one_hot(labels: np.ndarray) -> sparse.csr_array:
    """Rows by labels from 0. A row whose label is -1 is empty."""
    rows = np.flatnonzero(labels >= 0)
    shape = (len(labels), int(labels.max(initial=0)) + 1)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, labels[rows])), shape)
