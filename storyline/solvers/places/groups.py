"""Groups of cells, which grow by joining busier ones."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from storyline.solvers.places.globe import Pairs


@dataclass
class Groups:
    peaks: np.ndarray
    """The cell at which each group stands."""

    heights: np.ndarray
    """The people around each peak."""

    visitors: sparse.csr_array
    """Which people were in each group."""

    @property
    def people(self) -> np.ndarray:
        return np.diff(self.visitors.indptr)

    @property
    def ranks(self) -> np.ndarray:
        """The people, with ties broken by the height of the peak."""
        return self.people + self.heights / (self.heights + 1)

    def busiest(self, most: int, fewest: int) -> np.ndarray:
        enough = np.flatnonzero(self.people >= fewest)
        return enough[np.argsort(-self.ranks[enough], kind="stable")[:most]]

    def climb(self, near: Pairs, ranks: np.ndarray, reach: np.ndarray | float) -> np.ndarray:
        """Join each group to the nearest higher one in its reach. Returns their new numbers."""
        lower, higher = uphill(near, ranks)
        count = len(self.peaks)
        nearest = np.full(count, reach, dtype=float)
        np.minimum.at(nearest, lower, near[2])
        is_nearest = near[2] == nearest[lower]
        parents = np.full(count, count)
        np.minimum.at(parents, lower[is_nearest], higher[is_nearest])
        is_top = parents == count
        parents[is_top] = np.flatnonzero(is_top)
        while not is_top[parents].all():
            parents = parents[parents]
        numbers = (np.cumsum(is_top) - 1)[parents]
        self.peaks, self.heights = self.peaks[is_top], self.heights[is_top]
        self.visitors = gathered(self.visitors, numbers, len(self.peaks))
        return numbers


def gathered(visitors: sparse.csr_array, numbers: np.ndarray, count: int) -> sparse.csr_array:
    """Who was in each of `count` groups, given the group of each row."""
    return links(
        numbers.repeat(np.diff(visitors.indptr)), visitors.indices, (count, visitors.shape[1])
    )


def links(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    ends = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), dtype=bool), ends), shape=shape)


def uphill(pairs: Pairs, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lower and the higher of each pair. Of equals, the earlier is the higher."""
    first, second = np.minimum(*pairs[:2]), np.maximum(*pairs[:2])
    is_rising = ranks[first] < ranks[second]
    return np.where(is_rising, first, second), np.where(is_rising, second, first)


def between(pairs: Pairs, groups: np.ndarray) -> Pairs:
    """The pairs that link two groups, as pairs of those."""
    first, second = groups[pairs[0]], groups[pairs[1]]
    is_across = first != second
    return first[is_across], second[is_across], pairs[2][is_across]
