"""Distances between positions, measured straight through space."""

import numpy as np
from scipy.spatial import KDTree

EARTH_RADIUS = 6_371_000.0

Pairs = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Two indices and a number, per pair."""


def in_space(lat: np.ndarray, lon: np.ndarray) -> np.ndarray:
    """Points on the globe, where the date line and the poles are no seams."""
    lat, lon = np.radians(lat), np.radians(lon)
    across = np.cos(lat)
    return EARTH_RADIUS * np.column_stack([across * np.cos(lon), across * np.sin(lon), np.sin(lat)])


def search_tree(points: np.ndarray) -> KDTree:
    return KDTree(points, balanced_tree=False, compact_nodes=False)


def pairs_within(points: np.ndarray, radius: float) -> Pairs:
    first, second = (
        search_tree(points).query_pairs(radius, output_type="ndarray").T.astype(np.int32)
    )
    squares = sum(np.square(axis[first] - axis[second]) for axis in np.ascontiguousarray(points.T))
    # To the centimetre, so that a last bit cannot settle a tie.
    return first, second, np.sqrt(squares).round(2)
