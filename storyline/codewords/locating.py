"""Which of the fitted places a position is in."""

import numpy as np
import polars as pl
lazy import shapely

from storyline.solvers.places.globe import EARTH_RADIUS, in_space, search_tree

_METRES_PER_DEGREE = EARTH_RADIUS * np.pi / 180


def points_of(positions: pl.DataFrame) -> np.ndarray:
    return in_space(positions["lat"].to_numpy(), positions["lon"].to_numpy())


def locate(
    positions: pl.DataFrame, own: pl.DataFrame, spots: pl.DataFrame, threads: int = 1
) -> np.ndarray:
    """Each position's `codeword_id`, or -1. The analyst's own places come before the crowd's."""
    ids = np.append(own["codeword_id"].to_numpy(), -1)[covering(positions, own)]
    if not spots.is_empty():
        reach = spots["reach"].to_numpy()
        distances, nearest = search_tree(points_of(spots)).query(
            points_of(positions), distance_upper_bound=reach.max(), workers=threads
        )
        is_near = (ids < 0) & (distances <= np.append(reach, 0)[nearest])
        ids[is_near] = spots["codeword_id"].to_numpy()[nearest[is_near]]
    return ids


def covering(positions: pl.DataFrame, own: pl.DataFrame) -> np.ndarray:
    """The row of `own` that holds each position, or -1: the smallest, and then the nearest."""
    found = np.full(len(positions), -1)
    if own.is_empty() or positions.is_empty():
        return found
    points, centres = points_of(positions), points_of(own)
    places, rows, areas = np.concatenate(
        [_in_circles(points, centres, own["radius"]), _in_outlines(positions, own["outline"])],
        axis=1,
    )
    places, rows = places.astype(int), rows.astype(int)
    distances = np.linalg.norm(points[rows] - centres[places], axis=1)
    best_first = np.lexsort((places, distances, areas))
    covered, first = np.unique(rows[best_first], return_index=True)
    found[covered] = places[best_first[first]]
    return found


def _in_circles(points: np.ndarray, centres: np.ndarray, radii: pl.Series) -> np.ndarray:
    """Three rows: a place, a point in it, and the place's area."""
    circles, sizes = radii.is_not_null().arg_true().to_numpy(), radii.drop_nulls().to_numpy()
    if not len(circles):
        return np.empty((3, 0))
    inside = search_tree(points).query_ball_point(centres[circles], sizes)
    counts = [len(rows) for rows in inside]
    return np.stack(
        [circles.repeat(counts), np.concatenate(inside), (np.pi * sizes**2).repeat(counts)]
    )


def _in_outlines(positions: pl.DataFrame, outlines: pl.Series) -> np.ndarray:
    """As `_in_circles`."""
    outlined = outlines.is_not_null().arg_true().to_numpy()
    if not len(outlined):
        return np.empty((3, 0))
    shapes = shapely.from_wkb(outlines.drop_nulls().to_list())
    points = shapely.points(positions.select("lon", "lat").to_numpy())
    shape, rows = shapely.STRtree(points).query(shapes, predicate="intersects")
    narrowing = np.cos(np.radians(shapely.get_y(shapely.centroid(shapes))))
    areas = shapely.area(shapes) * narrowing * _METRES_PER_DEGREE**2
    return np.stack([outlined[shape], rows, areas[shape]])
