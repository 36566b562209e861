"""Finds places: where words or peaks in the number of people say so, at the crowd's own scale.

The spots are the local peaks, and the anchors: points around which a word is concentrated. In
rounds of growing radius, each spot joins the nearest anchored or busier one, unless it has an
anchor, the people or the clear peak to stand alone at that distance. Neighbours of one name are
joined, and the borders drawn afresh. What makes no sight is gathered into areas. Nothing is random.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from storyline.solvers.places.globe import EARTH_RADIUS, Pairs, pairs_within, search_tree
from storyline.solvers.places.groups import Groups, between, gathered, links, uphill
from storyline.solvers.places.words import Anchors, Words, find_anchors, namesakes

SPOT_RADIUS, SIGHT_RADIUS, AREA_RADIUS = 60.0, 1000.0, 5500.0
ENOUGH_PEOPLE = 3

# Each has a value for a crowd without words, and one for a crowd in which everybody names a sight.
# The more people name, the more it says against a spot that nobody names it.
LONE_REACH = (1200.0, 4800.0)
"""How far one person's spot looks for a busier one. With n people it looks 1/√n as far."""

PEAK_ERRORS = (2.0, 3.0)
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
    Everybody was in some cell.
    """
    anchors = find_anchors(words, cells, visitors)
    groups, spot_of_cell, passes = _spots(cells, visitors, anchors)
    spots, spot_visitors = groups.peaks, groups.visitors
    sight_of_spot = _grow_sights(cells, groups, passes, anchors)
    parts = namesakes(
        replace(words, cells=spot_of_cell[words.cells]),
        sight_of_spot,
        groups.people,
        cells[groups.peaks],
    )
    sight_of_spot = groups.climb(parts, groups.ranks, np.inf)[sight_of_spot]
    sight_of_spot = _redraw(cells, spots, sight_of_spot, groups, anchors)
    groups.visitors = gathered(spot_visitors, sight_of_spot, len(groups.peaks))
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


def _spots(
    cells: np.ndarray, visitors: sparse.csr_array, anchors: Anchors
) -> tuple[Groups, np.ndarray, Pairs]:
    """The spots, each cell's nearest one, and the heights of the passes between them."""
    first, second, _ = near = pairs_within(cells, SPOT_RADIUS)
    heights = _heights(visitors, near)
    ranks = heights.copy()
    ranks[anchors.cells] = np.inf
    is_spot = np.ones(len(cells), dtype=bool)
    is_spot[uphill(near, heights)[0]] = False
    is_spot[uphill(near, ranks)[0]] = False
    is_spot[anchors.cells] = True
    spots = np.flatnonzero(is_spot)
    nearest = search_tree(cells[spots]).query(cells)[1].astype(np.int32)
    passes = between((first, second, np.minimum(heights[first], heights[second])), nearest)
    return Groups(spots, heights[spots], gathered(visitors, nearest, len(spots))), nearest, passes


def _heights(visitors: sparse.csr_array, near: Pairs) -> np.ndarray:
    """The people around each cell. Each counts once, and for more the nearer they came."""
    cells = visitors.shape[0]
    counts = [np.diff(visitors.indptr)]
    for share in (0.5, 0.75, 1):
        is_within = near[2] <= share * SPOT_RADIUS
        around = links(near[0][is_within], near[1][is_within], (cells, cells))
        around = around + around.T + sparse.eye_array(cells, dtype=bool, format="csr")
        counts.append(np.diff((around @ visitors).indptr))
    return np.sum(counts, axis=0).astype(np.float32) / len(counts)


def _grow_sights(cells: np.ndarray, groups: Groups, passes: Pairs, anchors: Anchors) -> np.ndarray:
    """Join the groups until each is a sight or far from one. Returns their new numbers."""
    naming = anchors.uses / groups.visitors.shape[1]
    lone_reach, errors = (np.interp(naming, (0, 1), each) for each in (LONE_REACH, PEAK_ERRORS))
    numbers, radius = np.arange(len(groups.peaks)), SPOT_RADIUS
    while (radius := radius * 2**0.5) <= SIGHT_RADIUS:
        near = pairs_within(cells[groups.peaks], radius)
        if not len(near[0]):
            continue
        is_anchored = np.isin(groups.peaks, anchors.cells)
        ranks = groups.ranks + is_anchored * (groups.visitors.shape[1] + 1)
        saddles = np.zeros(len(ranks))
        np.maximum.at(saddles, uphill(passes, ranks)[0], passes[2])
        stands_out = groups.heights - saddles >= errors * np.sqrt(groups.heights + saddles)
        reach = np.where(is_anchored | stands_out, 0, lone_reach / np.sqrt(groups.people))
        joined = groups.climb(near, ranks, reach)
        numbers, passes = joined[numbers], between(passes, joined)
    return numbers


def _redraw(
    cells: np.ndarray, spots: np.ndarray, numbers: np.ndarray, groups: Groups, anchors: Anchors
) -> np.ndarray:
    """Give each spot of a sight to the nearest sight, where a wide or busy one seems nearer.

    A chain of joins wanders with every person more or less. The distance to a peak does not.
    """
    is_sight = groups.people >= ENOUGH_PEOPLE
    sights, inside = np.flatnonzero(is_sight), is_sight[numbers]
    if not len(sights):
        return numbers
    radii = np.full(len(cells), 100.0)
    radii[anchors.cells] = anchors.radii.clip(min=40)
    pulls = radii[groups.peaks[sights]] ** 0.25 * groups.heights[sights] ** 0.1
    distances, nearest = search_tree(cells[groups.peaks[sights]]).query(
        cells[spots[inside]], k=range(1, min(6, len(sights)) + 1)
    )
    best = (distances.round(2) / pulls[nearest]).argmin(axis=1)
    numbers = numbers.copy()
    numbers[inside] = sights[nearest[np.arange(len(best)), best]]
    return numbers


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
