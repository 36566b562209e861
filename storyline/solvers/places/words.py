"""What people's words say about groups of cells: which are sights, and which are parts of one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from storyline.solvers.places.globe import Pairs
from storyline.solvers.places.groups import links

NAMING_PEOPLE, NAMING_SHARE = 3, 0.05
"""A name is used by this many of a group's people, and by this share of them."""

NAMESAKE_RADIUS = 800.0


@dataclass(frozen=True)
class Words:
    """One entry per cell and use. A use is a person's word. Uses and words are numbered from 0."""

    cells: np.ndarray
    uses: np.ndarray
    word_of_use: np.ndarray


class Tally:
    """One entry per word and group, with the people who used the word there."""

    def __init__(self, words: Words, group_of_cell: np.ndarray, people: np.ndarray) -> None:
        self.people = people
        self.everywhere = np.bincount(words.word_of_use)
        used = links(words.uses, group_of_cell[words.cells], (len(words.word_of_use), len(people)))
        ones = np.ones(used.nnz, dtype=np.int32)
        entries = (words.word_of_use.repeat(np.diff(used.indptr)), used.indices)
        counts = sparse.csr_array((ones, entries), (len(self.everywhere), len(people))).tocoo()
        self.words, self.groups, self.users = counts.row, counts.col, counts.data

    @cached_property
    def homes(self) -> np.ndarray:
        """For each word, the entry of the group where most people used it."""
        return _best(self.words, self.users - 1 / (1 + self.people[self.groups]))

    def has_name(self) -> np.ndarray:
        """Whether each group is the home of a word that most of its users used there."""
        groups, users = self.groups[self.homes], self.users[self.homes]
        enough = np.maximum(NAMING_PEOPLE, NAMING_SHARE * self.people[groups])
        is_name = (2 * users > self.everywhere) & (users >= enough)
        return np.bincount(groups[is_name], minlength=len(self.people)) > 0

    def namesakes(self, points: np.ndarray) -> Pairs:
        """Each group whose most telling word is at home nearby, that home, and their distance.

        A word that is used all over the topic, such as the name of its one town, pairs nothing.
        """
        totals, home = np.bincount(self.words, self.users), self.homes[self.words]
        shared = np.flatnonzero((self.users >= 2) & (self.users[home] >= NAMING_PEOPLE))
        telling = np.square(self.users[shared], dtype=float) / totals[self.words[shared]]
        best = shared[_best(self.groups[shared], telling)]
        apart = np.linalg.norm(points[self.groups[best]] - points[self.groups[home[best]]], axis=1)
        is_near = (best != home[best]) & (apart <= NAMESAKE_RADIUS)
        best, apart = best[is_near], apart[is_near]
        words, homes = self.words[best], home[best]

        def with_namesakes(amounts: np.ndarray) -> np.ndarray:
            return np.bincount(words, amounts[best])[words] + amounts[homes]

        is_part = 3 * with_namesakes(self.users) > totals[words]
        is_part &= 2 * with_namesakes(self.people[self.groups]) <= self.people.sum()
        return self.groups[best[is_part]], self.groups[homes[is_part]], apart[is_part]


def _best(keys: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each key in order, the first entry with its highest score."""
    highest = np.full(keys.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, keys, scores)
    entries = np.flatnonzero(scores == highest[keys])
    return entries[np.unique(keys[entries], return_index=True)[1]]
