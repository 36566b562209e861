"""Finds room for a map's names. Of the free spots around a dot, each takes the least harmful."""

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from storyline.publishing.plots.backdrop import LAND, Vector
from storyline.publishing.plots.slide import INK

GAPS, WEIGHED = np.arange(2, 110, 7), 48
DOUBT_COST, CROSSING_COST, COVERING_COST = 30, 40, 0.06
"""In points of distance: for lying by another dot, crossing a name, and a square point of arrow."""


def place_labels(
    axes: Axes, labels: list[Text], radii: list[float], arrows: list[shapely.Polygon]
) -> None:
    """Each label starts on its dot. One that finds no room is removed."""
    centres = np.array([label.get_position() for label in labels])
    dots = shapely.buffer(shapely.points(centres), radii)
    width, height = axes.get_xlim()[1], axes.get_ylim()[1]
    room = shapely.box(3, 3, width - 3, height - 3)
    busy = shapely.union_all([shapely.Polygon(), *arrows])
    # The scale and the credit are there already.
    taken = [shapely.box(0, 0, 110, 28), shapely.box(0, height - 12, 70, height)]
    for place, label in enumerate(labels):
        extent = label.get_window_extent()
        gaps, feet, middles, boxes = _candidates(centres[place], radii[place], extent)
        leaders = shapely.linestrings([[centres[place], foot] for foot in feet])
        others = np.delete(dots, place)[:, None]
        is_doubtful = shapely.dwithin(others, boxes, 5) | shapely.intersects(others, leaders)
        costs = (
            gaps
            + DOUBT_COST * is_doubtful.sum(axis=0)
            + CROSSING_COST * shapely.intersects(np.array(taken)[:, None], leaders).sum(axis=0)
        )
        is_free = room.contains(boxes) & shapely.union_all([*taken, *dots]).disjoint(boxes)
        if not is_free.any():
            label.remove()
            continue
        near = np.flatnonzero(is_free)[costs[is_free].argsort(kind="stable")][:WEIGHED]
        covered = shapely.area(busy.intersection(boxes[near]))
        best = near[(costs[near] + COVERING_COST * covered).argmin()]
        taken += [boxes[best].buffer(2), leaders[best]]
        side = int(np.sign(round((middles[best] - feet[best])[0] / extent.width * 1.5)))
        label.set(position=middles[best], multialignment=["center", "left", "right"][side])
        label.set_path_effects([withStroke(linewidth=3.5, foreground=LAND)])
        if gaps[best] > GAPS[0]:
            axes.plot(*leaders[best].xy, color=INK, lw=0.7, zorder=2.5)


def _candidates(
    centre: Vector, radius: float, extent: Bbox
) -> tuple[Vector, Vector, Vector, Vector]:
    """For each gap and direction: the gap, the line's end, and the label's middle and box."""
    gaps, angles = (each.ravel() for each in np.meshgrid(GAPS, np.arange(16) * np.pi / 8))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    feet = centre + directions * (radius + gaps[:, None])
    half = np.array(extent.size) / 2 + 1
    middles = feet + np.clip(1.5 * directions, -1, 1) * half
    return gaps.astype(float), feet, middles, shapely.box(*(middles - half).T, *(middles + half).T)
