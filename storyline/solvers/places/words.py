"""What people's words say about cells: where the sights are, and which groups are parts of one."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from storyline.solvers.places.globe import Pairs, search_tree
from storyline.solvers.places.groups import links

NAMING_PEOPLE, NAMING_SHARE = 3, 0.15
"""A name is used by this many people, and by this share of those who were within its radius."""

WIDEST_NAME = 800.0
SURE_PEOPLE, SURE_RADIUS = 10, 150.0
"""Such a name goes before all others, so that a city's name cannot swallow its sights."""

CLEARANCE = (100.0, 1200.0)
"""The least and the most that a name keeps other names away."""


@dataclass(frozen=True)
class Words:
    """One entry per cell and use. A use is a person's word. Uses and words are numbered from 0."""

    cells: np.ndarray
    uses: np.ndarray
    word_of_use: np.ndarray


@dataclass(frozen=True)
class Anchors:
    """The cells at which words locate a sight, in order."""

    cells: np.ndarray
    radii: np.ndarray
    uses: int
    """How many people use each anchor's word, summed."""


def word_extents(words: Words, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's median point, and the radius around it that holds half of its people's votes.

    A person has one vote per word, spread evenly over the cells where they used it.
    """
    word = words.word_of_use[words.uses]
    votes = 1 / np.bincount(words.uses)[words.uses]
    users = np.bincount(words.word_of_use)
    halfway = np.cumsum(users) - users / 2 - 1e-5

    def medians(values: np.ndarray) -> np.ndarray:
        order = np.argsort(values)
        order = order[np.argsort(word[order], kind="stable")]
        return values[order[np.searchsorted(np.cumsum(votes[order]), halfway)]]

    middles = np.column_stack([medians(axis[words.cells]) for axis in cells.T])
    squares = sum(np.square(cells[words.cells, axis] - middles[word, axis]) for axis in range(3))
    return middles, medians(np.sqrt(squares)).round(2)


def find_anchors(words: Words, cells: np.ndarray, visitors: sparse.csr_array) -> Anchors:
    """Takes the words in turn, the most concentrated first, unless an earlier one is too close."""
    middles, radii = word_extents(words, cells)
    users = np.bincount(words.word_of_use)
    names = np.flatnonzero((users >= NAMING_PEOPLE) & (radii <= WIDEST_NAME))
    middles, radii, users = middles[names], radii[names], users[names]
    is_sure = (users >= SURE_PEOPLE) & (radii <= SURE_RADIUS)
    # The fewer people use a word, the less sure its middle is, even if they all agree.
    clearance = (0.8 * radii + 3 * (radii + 40) / np.sqrt(users)).clip(*CLEARANCE)
    cell_tree, name_tree = search_tree(cells), search_tree(middles)
    is_free, chosen = np.ones(len(names), dtype=bool), []
    for name in np.lexsort((-users / (radii + CLEARANCE[0]), ~is_sure)):
        if not is_free[name]:
            continue
        around = cell_tree.query_ball_point(middles[name], max(radii[name] + 1, 60))
        if users[name] >= NAMING_SHARE * len(np.unique(visitors[around].indices)):
            chosen.append(name)
            near = np.array(name_tree.query_ball_point(middles[name], CLEARANCE[1]))
            apart = np.linalg.norm(middles[near] - middles[name], axis=1)
            is_free[near[apart <= clearance[near].clip(min=clearance[name])]] = False
    at, first = np.unique(cell_tree.query(middles[chosen])[1], return_index=True)
    return Anchors(at, radii[chosen][first], int(users[chosen].sum()))


def namesakes(
    words: Words, group_of_cell: np.ndarray, people: np.ndarray, points: np.ndarray
) -> Pairs:
    """Each group whose most telling word is at home nearby, that home, and their distance.

    A word's home is the group where most people used it. A word that is used all over the topic,
    such as the name of its one town, pairs nothing.
    """
    word, group, users = _tally(words, group_of_cell, len(people))
    totals, home = np.bincount(word, users), _best(word, users - 1 / (1 + people[group]))[word]
    shared = np.flatnonzero((users >= 2) & (users[home] >= NAMING_PEOPLE))
    telling = np.square(users[shared], dtype=float) / totals[word[shared]]
    best = shared[_best(group[shared], telling)]
    apart = np.linalg.norm(points[group[best]] - points[group[home[best]]], axis=1)
    is_near = (best != home[best]) & (apart <= WIDEST_NAME)
    best, apart = best[is_near], apart[is_near]
    names, homes = word[best], home[best]

    def with_namesakes(amounts: np.ndarray) -> np.ndarray:
        return np.bincount(names, amounts[best])[names] + amounts[homes]

    is_part = 3 * with_namesakes(users) > totals[names]
    is_part &= 2 * with_namesakes(people[group]) <= people.sum()
    return group[best[is_part]], group[homes[is_part]], apart[is_part]


def _tally(words: Words, group_of_cell: np.ndarray, groups: int) -> tuple[np.ndarray, ...]:
    """One entry per word and group, with the people who used the word there."""
    used = links(words.uses, group_of_cell[words.cells], (len(words.word_of_use), groups))
    entries = (words.word_of_use.repeat(np.diff(used.indptr)), used.indices)
    shape = (words.word_of_use.max(initial=0) + 1, groups)
    counts = sparse.csr_array((np.ones(used.nnz, dtype=np.int32), entries), shape).tocoo()
    return counts.row, counts.col, counts.data


def _best(keys: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each key in order, the first entry with its highest score."""
    highest = np.full(keys.max(initial=-1) + 1, -np.inf)
    np.maximum.at(highest, keys, scores)
    entries = np.flatnonzero(scores == highest[keys])
    return entries[np.unique(keys[entries], return_index=True)[1]]
