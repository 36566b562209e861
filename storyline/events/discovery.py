"""Finds the events in a sample of albums. A label is an event from 0, or -1 for none."""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.special import softmax

from storyline.events import sequences
from storyline.events.contents import one_hot, unit_rows
from storyline.events.keywords import by_keywords, can_be_keywords, with_tags_joined
from storyline.events.model import SMALLEST_CROWD
from storyline.events.scripts import follows_script, steps_of
from storyline.events.sequences import Sequences, infer

PICTURE_SHARPNESS = 9.0
MOST_LINKED = 1500
"""Pictures in the hierarchy that gives the first guess."""

SCRIPT_CAPTIONS = 0.75
"""The share of captions among a script's texts. Tags are mostly habits, which would be steps."""

FEW_CAPTIONS = 30
FEWEST_PEOPLE = 3


def by_captions(
    photos: pl.DataFrame,
    words: sparse.csr_array,
    vocabulary: pl.Series,
    sentences: np.ndarray,
    most: int,
    topic_words: list[str],
) -> tuple[np.ndarray, np.ndarray]:
    """Each photo's label, and each word's if it is a keyword. A script's steps have none."""
    # A caption repeated over a run of photos was written once.
    run = photos.select(pl.struct("album", "terms").rle_id()).to_series()
    rows = run.is_first_distinct().arg_true().to_numpy()
    written, words, albums = photos[rows], words[rows], Sequences.of(photos[rows])
    people = written["user_id"].n_unique()
    is_crowd = people >= SMALLEST_CROWD
    is_word = vocabulary.str.contains(r"^\p{L}").to_numpy()
    is_captioned = photos["caption"].count() >= SCRIPT_CAPTIONS * len(photos)
    if is_captioned and follows_script(words[:, is_word], albums, people):
        labels = steps_of(words, is_word, sentences[rows], albums, most)
        return labels[run], np.full(len(vocabulary), -1)
    labels, keywords = by_keywords(
        words,
        can_be_keywords(vocabulary, topic_words),
        written["user_id"].rank("dense").to_numpy() if is_crowd else np.arange(len(rows)),
        albums.place,
        most,
        FEWEST_PEOPLE if is_crowd else least_recurrence(len(photos)),
    )
    return with_tags_joined(labels[run], keywords, photos["caption"], vocabulary)


def by_pictures(photos: pl.DataFrame, pictures: np.ndarray, most: int) -> np.ndarray:
    states = min(most, round(1.5 * np.cbrt(len(pictures))))
    if len(pictures) == 1:
        return np.zeros(len(pictures), int)
    linked = pictures[photos["photo_id"].hash().arg_sort()[:MOST_LINKED].sort()]
    groups = one_hot(fcluster(linkage(linked, "ward"), states, "maxclust") - 1)
    guess = softmax(PICTURE_SHARPNESS * pictures @ unit_rows(groups.T @ linked).T, axis=1)
    evidence = [
        sequences.of_vectors(pictures, PICTURE_SHARPNESS),
        sequences.of_neighbours(Sequences.of(photos)),
    ]
    return infer(guess, evidence)


def least_recurrence(captions: int) -> int:
    """How often a word must come up to count. Among a handful, once is enough."""
    return 1 if captions < FEW_CAPTIONS else 2
