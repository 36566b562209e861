"""A map's projection, and what lies under its places: water, the photos' positions and a scale."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from storyline.publishing.drawing.shores import CREDIT, FINEST_SCALE, shores
from storyline.publishing.drawing.story import Row
from storyline.publishing.plots.slide import BOTTOM, HEIGHT, INK, LEFT, MUTED, WIDTH, Slide

Vector = NDArray[np.float64]

LAND, WATER = "#f5f5f0", "#d3e4ee"
METRES_PER_RADIAN = 6_371_000


@dataclass(frozen=True)
class Frame:
    """A Mercator projection onto axes whose units are points from their bottom left."""

    centre: Vector
    zoom: float
    size: Vector

    @classmethod
    def around(cls, places: list[Row], size: ArrayLike) -> Frame:
        corners, size = _mercator(_positions(places)), np.asarray(size)
        span = np.maximum(np.ptp(corners, axis=0), 200 / METRES_PER_RADIAN)
        centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
        return cls(centre, float(([0.8, 0.84] * size / span).min()), size)

    @property
    def metres_per_point(self) -> float:
        return float(METRES_PER_RADIAN / np.cosh(self.centre[1]) / self.zoom)

    @property
    def box(self) -> list[float]:
        """West, south, east and north, in degrees."""
        corners = self.centre + np.outer([-0.5, 0.5], self.size) / self.zoom
        corners[:, 1] = np.arctan(np.sinh(corners[:, 1]))
        return np.degrees(corners).ravel().tolist()

    def points(self, positions: ArrayLike) -> Vector:
        return (_mercator(positions) - self.centre) * self.zoom + self.size / 2

    def points_of(self, places: list[Row]) -> Vector:
        return self.points(_positions(places))

    def holds(self, point: Vector) -> bool:
        return bool((abs(point - self.size / 2) < self.size / 2 - 4).all())


def add_backdrop(slide: Slide, frame: Frame, spots: list[tuple[float, float]]) -> Axes:
    width, height = frame.size
    box = (LEFT / WIDTH, 1 - BOTTOM / HEIGHT, width / WIDTH, height / HEIGHT)
    axes = slide.add_axes(box, xlim=(0, width), ylim=(0, height), autoscale_on=False)
    axes.set_axis_off()
    has_shores = frame.metres_per_point >= FINEST_SCALE
    axes.add_patch(Rectangle((0, 0), width, height, fc=WATER if has_shores else LAND, zorder=0))
    if has_shores:
        rings = shores(*frame.box).rings
        fills = [WATER if is_water else LAND for is_water, _ in rings]
        outlines = [frame.points(corners) for _, corners in rings]
        axes.add_collection(PolyCollection(outlines, fc=fills, lw=0, zorder=0.5), autolim=False)
        axes.text(4, height - 4, CREDIT, size=7, color=MUTED, va="top")
    x, y = frame.points(spots).T
    axes.scatter(x, y, s=4, c="#93a3ad", alpha=0.45, lw=0, rasterized=True)

    round_lengths = MaxNLocator(1, steps=[1, 2, 5], min_n_ticks=1)
    metres = round_lengths.tick_values(0, 45 * frame.metres_per_point)[1]
    length = metres / frame.metres_per_point
    axes.plot([12, 12, 12 + length, 12 + length], [16, 12, 12, 16], color=INK, lw=1)
    name = f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"
    axes.text(12 + length / 2, 16, name, size=9.5, ha="center")
    return axes


def _positions(places: list[Row]) -> list[tuple[float, float]]:
    return [(place["lat"], place["lon"]) for place in places]


def _mercator(positions: ArrayLike) -> Vector:
    lat, lon = np.radians(np.reshape(positions, (-1, 2))).T
    return np.column_stack([lon, np.arcsinh(np.tan(np.clip(lat, -1.49, 1.49)))])
