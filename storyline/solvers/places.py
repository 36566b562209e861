"""Finds places: peaks in the number of people, at a scale that follows the crowd.

Cells climb to the nearest busier cell (quick shift), which leaves spots. In rounds of growing
radius, each spot then joins the nearest busier one, unless it has the people to stand alone at
that distance. What makes no sight is gathered into areas in the same way. Nothing is random.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

EARTH_RADIUS = 6_371_000.0
"""In metres, as are all lengths here."""

SPOT_RADIUS, SIGHT_RADIUS, AREA_RADIUS = 60.0, 680.0, 5400.0
LONE_REACH = 1200.0
"""How far one person's spot looks for a busier one. With n people it looks 1/√n as far."""

SIGHT_PEOPLE, AREA_PEOPLE = 3, 5
PEAK_ERRORS = 2.0
"""A peak that is this many standard errors above the pass to a busier place stands alone."""

Pairs = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Two indices and a number, per pair."""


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


def in_space(lat: np.ndarray, lon: np.ndarray) -> np.ndarray:
    """Points on the globe, where the date line and the poles are no seams."""
    lat, lon = np.radians(lat), np.radians(lon)
    across = np.cos(lat)
    return EARTH_RADIUS * np.column_stack([across * np.cos(lon), across * np.sin(lon), np.sin(lat)])


def search_tree(points: np.ndarray) -> KDTree:
    return KDTree(points, balanced_tree=False, compact_nodes=False)


def find_places(cells: np.ndarray, visitors: sparse.csr_array, most: int, fewest: int) -> Places:
    """Up to `most` places of at least `fewest` people. Pass the cells in the order of a key.

    `cells` are points in space, and `visitors` says which people (columns) were in each.
    """
    near = _pairs(cells, SPOT_RADIUS)
    heights = _heights(visitors, near)
    groups = _Groups(np.arange(len(cells)), heights, visitors)
    spot_of_cell = groups.climb(near, heights, np.full(len(cells), SPOT_RADIUS))
    spots = groups.peaks
    passes = (near[0], near[1], np.minimum(heights[near[0]], heights[near[1]]))
    passes = _between(passes, spot_of_cell)

    place_of_spot, radius = np.arange(len(spots)), SPOT_RADIUS
    while (radius := radius * 2**0.5) <= SIGHT_RADIUS:
        reach = np.where(groups.stand_out(passes), 0, LONE_REACH / np.sqrt(groups.people))
        joined = groups.climb(_pairs(cells[groups.peaks], radius), groups.ranks, reach)
        place_of_spot, passes = joined[place_of_spot], _between(passes, joined)

    # Where there are too many sights, a quarter of the places is left for the areas between them.
    is_sight = np.zeros(len(cells), dtype=bool)
    is_sight[groups.peaks[groups.busiest(most - most // 4, SIGHT_PEOPLE)]] = True
    while radius < 4 * EARTH_RADIUS:
        is_kept = np.zeros(len(groups.peaks), dtype=bool)
        is_kept[groups.busiest(most, AREA_PEOPLE)] = True
        if radius > AREA_RADIUS and np.count_nonzero(groups.people >= fewest) <= most:
            break
        areas = np.flatnonzero(~is_sight[groups.peaks])
        first, second, distances = _pairs(cells[groups.peaks[areas]], radius)
        near = (areas[first], areas[second], distances)
        place_of_spot = groups.climb(near, groups.ranks, np.where(is_kept, 0, radius))[
            place_of_spot
        ]
        radius *= 2**0.5

    kept = groups.busiest(most, fewest)
    numbers = np.full(len(groups.peaks), -1)
    numbers[kept] = np.arange(len(kept))
    place_of_spot, peaks = numbers[place_of_spot], groups.peaks[kept]
    people = np.count_nonzero(np.bincount(groups.visitors[kept].indices))
    is_placed = place_of_spot >= 0
    return Places(spots[is_placed], place_of_spot[is_placed], peaks, is_sight[peaks], int(people))


@dataclass
class _Groups:
    """Groups of cells, each standing at its peak."""

    peaks: np.ndarray
    heights: np.ndarray
    """Of every cell."""

    visitors: sparse.csr_array

    @property
    def people(self) -> np.ndarray:
        return np.diff(self.visitors.indptr)

    @property
    def ranks(self) -> np.ndarray:
        """The people, with ties broken by the height of the peak."""
        heights = self.heights[self.peaks]
        return self.people + heights / (heights + 1)

    def busiest(self, most: int, fewest: int) -> np.ndarray:
        enough = np.flatnonzero(self.people >= fewest)
        return enough[np.argsort(-self.ranks[enough], kind="stable")[:most]]

    def stand_out(self, passes: Pairs) -> np.ndarray:
        """Whether a dip, too deep for chance, parts each group from all busier ones."""
        saddles = np.zeros(len(self.peaks))
        np.maximum.at(saddles, _uphill(passes, self.ranks)[0], passes[2])
        heights = self.heights[self.peaks]
        return heights - saddles >= PEAK_ERRORS * np.sqrt(heights + saddles)

    def climb(self, near: Pairs, ranks: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """Join each group to the nearest higher one in its reach. Returns their new numbers."""
        lower, higher = _uphill(near, ranks)
        count = len(self.peaks)
        nearest = reach.astype(float)
        np.minimum.at(nearest, lower, near[2])
        is_nearest = near[2] == nearest[lower]
        parents = np.full(count, count)
        np.minimum.at(parents, lower[is_nearest], higher[is_nearest])
        is_top = parents == count
        parents[is_top] = np.flatnonzero(is_top)
        while not is_top[parents].all():
            parents = parents[parents]
        numbers = (np.cumsum(is_top) - 1)[parents]
        self.peaks = self.peaks[is_top]
        self.visitors = _links(numbers, np.arange(count), (len(self.peaks), count)) @ self.visitors
        return numbers


def _pairs(points: np.ndarray, radius: float) -> Pairs:
    first, second = search_tree(points).query_pairs(radius, output_type="ndarray").T
    squares = sum(np.square(axis[first] - axis[second]) for axis in np.ascontiguousarray(points.T))
    # To the centimetre, so that a last bit cannot settle a tie.
    return first, second, np.sqrt(squares).round(2)


def _heights(visitors: sparse.csr_array, near: Pairs) -> np.ndarray:
    """The people around each cell. Each counts once, and for more the nearer they came."""
    cells = visitors.shape[0]
    counts = [np.diff(visitors.indptr)]
    for share in (0.5, 0.75, 1):
        is_within = near[2] <= share * SPOT_RADIUS
        links = _links(near[0][is_within], near[1][is_within], (cells, cells))
        around = links + links.T + sparse.eye_array(cells, dtype=bool, format="csr")
        counts.append(np.diff((around @ visitors).indptr))
    return np.mean(counts, axis=0)


def _links(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    ends = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), dtype=bool), ends), shape=shape)


def _uphill(pairs: Pairs, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lower and the higher of each pair. Of equals, the earlier is the higher."""
    first, second = np.minimum(*pairs[:2]), np.maximum(*pairs[:2])
    is_rising = ranks[first] < ranks[second]
    return np.where(is_rising, first, second), np.where(is_rising, second, first)


def _between(pairs: Pairs, groups: np.ndarray) -> Pairs:
    """The pairs that link two groups, as pairs of those."""
    first, second = groups[pairs[0]], groups[pairs[1]]
    is_across = first != second
    return first[is_across], second[is_across], pairs[2][is_across]
