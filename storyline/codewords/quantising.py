"""Soft vector quantisation (Kim and Xing, section 2)."""

import numpy as np
from scipy import sparse

from storyline.solvers.kmeans import Matrix

LEAST_WEIGHT = 1e-3
_BLOCK = 1024


def nearest_centres(
    points: Matrix, centres: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest centres, nearest first, and the squared distances to them.

    A sparse point is infinitely far from a centre with which it shares no dimension.
    """
    count = min(count, len(centres))
    transposed = np.ascontiguousarray(centres.T, dtype=points.dtype)
    centre_norms = np.square(transposed).sum(axis=0)
    indices = np.empty((points.shape[0], count), dtype=np.int64)
    distances = np.empty(indices.shape)
    for start in range(0, points.shape[0], _BLOCK):
        block = slice(start, start + _BLOCK)
        products = points[block] @ transposed
        table = centre_norms - 2 * products
        if sparse.issparse(points):
            table[products <= 1e-6] = np.inf
        rows = np.arange(len(table))
        point_norms = (points[block] * points[block]).sum(axis=1)
        for rank in range(count):
            indices[block, rank] = best = table.argmin(axis=1)
            distances[block, rank] = table[rows, best] + point_norms
            table[rows, best] = np.inf
    return indices, distances.clip(min=0)


def comparable(centres: np.ndarray, *, by_cosine: bool) -> np.ndarray:
    """Unit centres, for text: else the vaguest cluster is near every rare caption."""
    return centres / np.linalg.norm(centres, axis=1, keepdims=True) if by_cosine else centres


def merge_close(
    centres: np.ndarray, masses: np.ndarray, radius: float, *, by_cosine: bool = False
) -> np.ndarray:
    """Each centre in turn absorbs the free ones within `radius`, until none is so close."""
    centres = comparable(centres.astype(np.float64), by_cosine=by_cosine)
    norms = np.square(centres).sum(axis=1)
    is_close = norms[:, None] + norms - 2 * centres @ centres.T <= radius**2
    is_free = np.ones(len(centres), dtype=bool)
    merged, merged_masses = [], []
    for index in range(len(centres)):
        if is_free[index]:
            group = is_close[index] & is_free
            merged.append(np.average(centres[group], axis=0, weights=masses[group]))
            merged_masses.append(masses[group].sum())
            is_free &= ~group
    if len(merged) == len(centres):
        return centres
    return merge_close(np.array(merged), np.array(merged_masses), radius, by_cosine=by_cosine)


def choose_spread(distances: np.ndarray) -> float:
    """A variance at which the second centre typically gets e^-2 of the first one's weight.

    It is less where the points sit on their centres, so that exact places stay unblurred.
    """
    finite = distances[np.isfinite(distances).all(axis=1)]
    if finite.size == 0:
        return 1.0
    margin = np.median(finite[:, -1] - finite[:, 0]) / 4
    return max(float(min(margin, np.median(finite[:, 0]))), 1e-9)


def gaussian_weights(distances: np.ndarray, spread: float) -> np.ndarray:
    """Rows that sum to 1, or to 0 for a point that is near nothing."""
    nearest = np.nan_to_num(distances[:, :1], posinf=0)
    weights = np.exp((nearest - distances) / (2 * spread))
    weights[weights < LEAST_WEIGHT] = 0
    return weights / weights.sum(axis=1, keepdims=True).clip(min=1)
