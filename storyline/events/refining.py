"""Mends the two faults of a fitted mixture: one event in several states, and several in one.

Labels are integers from 0, one per photo.
"""

import numpy as np
from scipy import sparse

from storyline.events.contents import unit_rows
from storyline.solvers.kmeans import Matrix

SAME_CONTEXT = 0.9
LEAST_LIFT = 2.0
"""How much more often than by chance two wordings of one event follow each other."""

SPLINTER = 0.05
RELATED = 0.44
"""The cosine that is enough for events that take turns, or if one is a splinter of the other."""

UNRELATED_WORDS = 0.2
LEAST_SUBJECT_SHARE = 0.03


def one_hot(labels: np.ndarray) -> np.ndarray:
    """Photos by the labels in use, in ascending order."""
    used, index = np.unique(labels, return_inverse=True)
    return np.eye(len(used))[index]


def merge_alike(
    labels: np.ndarray, content: Matrix, same_content: float, is_linked: np.ndarray
) -> np.ndarray:
    """Merge events with the same content, and those that take turns between the same neighbours.

    With enough photos a mixture gives each wording of one event a state of its own.
    """
    members, follows = one_hot(labels), np.flatnonzero(is_linked)
    steps = members[follows - 1].T @ members[follows]
    centres = (content.T @ members).T
    groups = np.eye(members.shape[1])
    while groups.shape[1] > 1:
        between = groups.T @ steps @ groups
        contexts = unit_rows(np.sqrt(np.hstack([between, between.T])))
        by_chance = np.outer(between.sum(axis=1), between.sum(axis=0)) / max(between.sum(), 1)
        is_frequent = between > LEAST_LIFT * by_chance + 3
        directions = unit_rows(groups.T @ centres)
        take_turns, sizes = is_frequent & is_frequent.T, members.sum(axis=0) @ groups
        is_splinter = np.minimum.outer(sizes, sizes) < SPLINTER * np.maximum.outer(sizes, sizes)
        enough = np.where(take_turns | is_splinter, RELATED, same_content)
        margins = np.maximum(
            take_turns * (contexts @ contexts.T) - SAME_CONTEXT, directions @ directions.T - enough
        ).round(4)
        np.fill_diagonal(margins, -1)
        if margins.max() < 0:
            break
        kept, gone = np.unravel_index(margins.argmax(), margins.shape)
        groups[:, kept] += groups[:, gone]
        groups = np.delete(groups, gone, axis=1)
    return groups.argmax(axis=1)[members.argmax(axis=1)]


def split_lumps(labels: np.ndarray, words: sparse.csr_array, most: int, least: int) -> np.ndarray:
    """Give unrelated subjects of `least` captions or more events of their own, up to `most`.

    Where order tells little, the sequence model has no reason to keep short captions apart.
    """
    events, overall = np.unique(labels), words.sum(axis=0)
    subjects = []
    for event in events:
        rows = np.flatnonzero(labels == event)
        subjects += [rows[subject] for subject in _subjects(words[rows], overall, least)[1:]]
    subjects.sort(key=len, reverse=True)
    labels = labels.copy()
    for index, rows in enumerate(subjects[: max(most - len(events), 0)]):
        labels[rows] = events[-1] + 1 + index
    return labels


def _subjects(words: sparse.csr_array, overall: np.ndarray, least: int) -> list[np.ndarray]:
    """Groups of an event's captions that share their most telling word and little else.

    The largest comes first.
    """
    if not words.nnz:
        return []
    heads = (words * (words.sum(axis=0) ** 2 / overall.clip(1))).argmax(axis=1)
    found, sizes = np.unique(heads, return_counts=True)
    subjects, centres = [], np.zeros((0, words.shape[1]))
    for index in np.argsort(-sizes, kind="stable"):
        if sizes[index] < max(least, LEAST_SUBJECT_SHARE * len(heads)):
            break
        rows = np.flatnonzero(heads == found[index])
        centre = unit_rows(words[rows].sum(axis=0)[None])
        if np.all(centres @ centre.T < UNRELATED_WORDS):
            subjects.append(rows)
            centres = np.vstack([centres, centre])
    return subjects
