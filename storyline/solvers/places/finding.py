"""Finds places: peaks in the number of people, at a scale that follows the crowd.

Cells climb to the nearest busier cell (quick shift), which leaves spots. In rounds of growing
radius, each spot then joins the nearest busier one, unless it has the people, the name or the
clear peak to stand alone at that distance. Neighbours of one name are joined last. What makes no
sight is gathered into areas in the same way. Nothing is random.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from storyline.solvers.places.globe import EARTH_RADIUS, Pairs, pairs_within
from storyline.solvers.places.groups import Groups, between, links, uphill
from storyline.solvers.places.words import Tally, Words

SPOT_RADIUS, SIGHT_RADIUS, AREA_RADIUS = 60.0, 1000.0, 5500.0
ENOUGH_PEOPLE = 3

LONE_REACH, NAMELESS_REACH = 1200.0, 2000.0
"""How far one person's spot looks for a busier one. With n people it looks 1/√n as far.

The second holds where other spots have names, so that having none is evidence.
"""

NAMED_REACH = 120.0
PEAK_ERRORS = 2.0
"""A peak that is this many standard errors above the pass to a busier place stands alone."""


@dataclass(frozen=True)
class Places:
    spots: np.ndarray
    """The cells that are local peaks within a place. A position belongs with the nearest one."""

    place_of_spot: np.ndarray
    peaks: np.ndarray
    """Each place's busiest cell. The places are in falling order of their people."""

    is_sight: np.ndarray
    people: int
    """How many were at any of the places."""


def find_places(
    cells: np.ndarray, visitors: sparse.csr_array, words: Words, most: int, fewest: int
) -> Places:
    """Up to `most` places of at least `fewest` people. Pass the cells in the order of a key.

    `cells` are points in space, and `visitors` says which people (columns) were in each.
    """
    near = pairs_within(cells, SPOT_RADIUS)
    heights = _heights(visitors, near)
    groups = Groups(np.arange(len(cells)), heights, visitors)
    spot_of_cell = groups.climb(near, heights, np.full(len(cells), SPOT_RADIUS))
    spots = groups.peaks
    passes = between((*near[:2], np.minimum(heights[near[0]], heights[near[1]])), spot_of_cell)
    words = replace(words, cells=spot_of_cell[words.cells])

    sight_of_spot = _grow_sights(cells, groups, passes, words)
    # Where there are too many sights, a quarter of the places is left for the areas between them.
    sights = groups.peaks[groups.busiest(most - most // 4, ENOUGH_PEOPLE)]
    group_of_spot = _grow_areas(cells, groups, sights, most, fewest)[sight_of_spot]

    kept = groups.busiest(most, fewest)
    numbers = np.full(len(groups.peaks), -1)
    numbers[kept] = np.arange(len(kept))
    place_of_spot, peaks = numbers[group_of_spot], groups.peaks[kept]
    people = int(np.count_nonzero(np.bincount(groups.visitors[kept].indices)))
    is_placed = place_of_spot >= 0
    return Places(spots[is_placed], place_of_spot[is_placed], peaks, np.isin(peaks, sights), people)


def _heights(visitors: sparse.csr_array, near: Pairs) -> np.ndarray:
    """The people around each cell. Each counts once, and for more the nearer they came."""
    cells = visitors.shape[0]
    counts = [np.diff(visitors.indptr)]
    for share in (0.5, 0.75, 1):
        is_within = near[2] <= share * SPOT_RADIUS
        around = links(near[0][is_within], near[1][is_within], (cells, cells))
        around = around + around.T + sparse.eye_array(cells, dtype=bool, format="csr")
        counts.append(np.diff((around @ visitors).indptr))
    return np.mean(counts, axis=0)


def _grow_sights(cells: np.ndarray, groups: Groups, passes: Pairs, words: Words) -> np.ndarray:
    """Join the groups until each is a sight or far from one. Returns their new numbers."""
    numbers, radius = np.arange(len(groups.peaks)), SPOT_RADIUS
    while (radius := radius * 2**0.5) <= SIGHT_RADIUS:
        is_named = Tally(words, numbers, groups.people).has_name()
        reach = (NAMELESS_REACH if is_named.any() else LONE_REACH) / np.sqrt(groups.people)
        reach[is_named] = reach[is_named].clip(max=NAMED_REACH)
        reach[_stand_out(groups, passes)] = 0
        joined = groups.climb(pairs_within(cells[groups.peaks], radius), groups.ranks, reach)
        numbers, passes = joined[numbers], between(passes, joined)
    namesakes = Tally(words, numbers, groups.people).namesakes(cells[groups.peaks])
    return groups.climb(namesakes, groups.ranks, np.full(len(groups.peaks), np.inf))[numbers]


def _stand_out(groups: Groups, passes: Pairs) -> np.ndarray:
    """Whether a dip, too deep for chance, parts each group from all busier ones."""
    saddles = np.zeros(len(groups.peaks))
    np.maximum.at(saddles, uphill(passes, groups.ranks)[0], passes[2])
    return groups.heights - saddles >= PEAK_ERRORS * np.sqrt(groups.heights + saddles)


def _grow_areas(
    cells: np.ndarray, groups: Groups, sights: np.ndarray, most: int, fewest: int
) -> np.ndarray:
    """Join the groups that are no sights until each has a few people. Returns their new numbers."""
    numbers, radius = np.arange(len(groups.peaks)), AREA_RADIUS / 4
    while radius <= AREA_RADIUS or (
        np.count_nonzero(groups.people >= fewest) > most and radius < 4 * EARTH_RADIUS
    ):
        reach = np.full(len(groups.peaks), radius)
        reach[groups.busiest(most, ENOUGH_PEOPLE)] = 0
        areas = np.flatnonzero(~np.isin(groups.peaks, sights))
        first, second, distances = pairs_within(cells[groups.peaks[areas]], radius)
        numbers = groups.climb((areas[first], areas[second], distances), groups.ranks, reach)[
            numbers
        ]
        radius *= 2
    return numbers
