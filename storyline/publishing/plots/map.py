"""Places and flows on a map, beside a list of the strongest flows."""

import math
from dataclasses import dataclass

import numpy as np
import textalloc
from matplotlib.axes import Axes
from matplotlib.patches import ArrowStyle, FancyArrowPatch, Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from storyline.publishing.drawing.story import SOLID_USERS, Row, Story, View, ends
from storyline.publishing.drawing.wording import shortened, wrapped
from storyline.publishing.plots.slide import (
    ACCENT,
    BOTTOM,
    HEIGHT,
    INK,
    LEFT,
    MUTED,
    RIGHT,
    TOP,
    WIDTH,
    Slide,
    colour,
    fit,
    weight,
)

Vector = NDArray[np.float64]

FRAMED_PLACES, NAMED_PLACES, MOST_DOTS, MOST_ARROWS, LISTED = 10, 16, 50, 36, 8
WIDEST_ARROW, LARGEST_RADIUS = 10, 10
MAP_END, LIST_START = RIGHT - 258, RIGHT - 242
METRES_PER_RADIAN = 6_371_000


@dataclass(frozen=True)
class Frame:
    """A Mercator projection onto axes whose units are points from their bottom left."""

    centre: Vector
    zoom: float
    size: Vector

    @classmethod
    def around(cls, places: list[Row], size: ArrayLike) -> "Frame":
        corners, size = _mercator([_position(place) for place in places]), np.asarray(size)
        span = np.maximum(np.ptp(corners, axis=0), 200 / METRES_PER_RADIAN)
        centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
        return cls(centre, float((0.76 * size / span).min()), size)

    def points(self, positions: ArrayLike) -> Vector:
        return (_mercator(positions) - self.centre) * self.zoom + self.size / 2

    def point(self, place: Row) -> Vector:
        return self.points([_position(place)])[0]

    def holds(self, point: Vector) -> bool:
        return bool((abs(point - self.size / 2) < self.size / 2 - 4).all())


def draw_map(slide: Slide, story: Story, view: View, flows: list[Row], when: str) -> None:
    places = {key: node for key, node in view.nodes.items() if node["lat"] is not None}
    busiest = list(places.values())
    flows = [flow for flow in flows if places.keys() >= set(ends(flow))]
    spots = story.spots()
    canvas = slide.canvas_for(
        story.shown.name,
        f"where people go{when}",
        "Dots grow with the people who took photos there. "
        + f"Arrows are as wide as the people who went that way{when}." * bool(flows),
        story.evidence(flows or busiest, "flow" if flows else "place")
        + (" Grey specks are photos." if spots else "")
        + " Flows between places that touch are not drawn." * bool(flows)
        + ("" if view.flows else f" {story.why_no_flows(view)}"),
    )
    framed = busiest[:FRAMED_PLACES] + [places[end] for flow in flows[:3] for end in ends(flow)]
    frame = Frame.around(framed, (MAP_END - LEFT, BOTTOM - TOP))
    _draw_places(_add_axes(slide, frame, spots), frame, places, flows)
    _draw_list(canvas, places, flows)


def _position(place: Row) -> tuple[float, float]:
    return place["lat"], place["lon"]


def _mercator(positions: ArrayLike) -> Vector:
    lat, lon = np.radians(np.reshape(positions, (-1, 2))).T
    return np.column_stack([lon, np.arcsinh(np.tan(np.clip(lat, -1.49, 1.49)))])


def _add_axes(slide: Slide, frame: Frame, spots: list[tuple[float, float]]) -> Axes:
    width, height = frame.size
    box = (LEFT / WIDTH, 1 - BOTTOM / HEIGHT, width / WIDTH, height / HEIGHT)
    axes = slide.add_axes(box, xlim=(0, width), ylim=(0, height), autoscale_on=False)
    axes.set_axis_off()
    axes.add_patch(Rectangle((0, 0), width, height, fc="#f3f5f4", ec="#dfe3e8", zorder=0))
    axes.scatter(*frame.points(spots).T, s=4, c="#93a3ad", alpha=0.45, lw=0, rasterized=True)

    metres_per_point = METRES_PER_RADIAN / np.cosh(frame.centre[1]) / frame.zoom
    metres = MaxNLocator(1, steps=[1, 2, 5], min_n_ticks=1).tick_values(0, 45 * metres_per_point)[1]
    length = metres / metres_per_point
    axes.plot([12, 12, 12 + length, 12 + length], [16, 12, 12, 16], color=INK, lw=1)
    name = f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"
    axes.text(12 + length / 2, 16, name, size=9.5, ha="center")
    return axes


def _draw_places(axes: Axes, frame: Frame, places: dict[int, Row], flows: list[Row]) -> None:
    most = max(SOLID_USERS, *(place["users"] for place in places.values()))
    radii = {
        key: max(2.0, LARGEST_RADIUS * (place["users"] / most) ** 0.5)
        for key, place in places.items()
    }
    points = {key: frame.point(place) for key, place in places.items()}
    seen = [key for key, point in points.items() if frame.holds(point)]
    drawn = [
        flow
        for flow in flows
        for source, target in [ends(flow)]
        if {source, target} <= set(seen)
        and math.dist(points[source], points[target]) > radii[source] + radii[target] + 5
    ][:MOST_ARROWS]
    shafts = [np.array([[0, 24], [110, 24]])]
    for flow in reversed(drawn):
        source, target = ends(flow)
        share = weight(flow, flows)
        apex = _draw_arrow(
            axes, points[source], points[target], radii[target], share, colour(flow, flows)
        )
        if share > 0.5:
            shafts += [np.array([points[end], apex]) for end in (source, target)]

    joined = [end for flow in drawn for end in ends(flow)]
    named: list[int] = []
    for key in dict.fromkeys(seen[:FRAMED_PLACES] + joined + seen):
        # Places that fall on one dot share a few names.
        alike = sum(math.dist(points[key], points[other]) < 4 for other in named)
        named += [key] * (alike < 3 and len(named) < NAMED_PLACES)
    for keys, fill in [(sorted({*seen[:MOST_DOTS], *joined}), "#8797a6"), (named, INK)]:
        x, y = np.transpose([points[key] for key in keys])
        areas = [(2 * radii[key]) ** 2 for key in keys]
        dots = axes.scatter(x, y, s=areas, c=fill, ec="white", lw=0.8, zorder=3)
    textalloc.allocate(
        axes,
        x,
        y,
        ["\n".join(wrapped(places[key]["label"], 20, 3)) for key in named],
        scatter_plot=dots,
        x_lines=[shaft[:, 0] for shaft in shafts],
        y_lines=[shaft[:, 1] for shaft in shafts],
        textsize=10.5,
        textcolor=INK,
        linecolor=INK,
        linewidth=0.7,
        plot_kwargs={"zorder": 2.5},
        margin=0.005,
        min_distance=0.008,
        max_distance=0.3,
        nbr_candidates=1500,
        avoid_label_lines_overlap=True,
        bbox={"boxstyle": "round,pad=0.12", "fc": "white", "alpha": 0.8, "lw": 0},
        zorder=4,
    )


def _draw_arrow(
    axes: Axes, start: Vector, end: Vector, gap: float, share: float, color: str
) -> Vector:
    """It bends to its right, so that the way back lies apart. Returns the apex."""
    length, width = math.dist(start, end), WIDEST_ARROW * share
    bend = (min(0.14 * length, 45) + 2 * width + 3 + 0.7 * max(0, 50 - length)) / length
    head = min(4 + 1.2 * width, length / 3)
    arrow = FancyArrowPatch(
        tuple(start),
        tuple(end),
        arrowstyle=ArrowStyle.Simple(head, 4 + 1.6 * width, max(0.6, width)),
        connectionstyle=f"arc3,rad={bend}",
        shrinkA=0,
        shrinkB=gap + 1,
        lw=0,
        color=color,
        alpha=0.5 + 0.45 * share,
    )
    axes.add_patch(arrow)
    return (start + end) / 2 + bend / 2 * (end - start)[::-1] * [1, -1]


def _draw_list(canvas: Axes, places: dict[int, Row], flows: list[Row]) -> None:
    def name(key: int) -> str:
        return shortened(places[key]["label"], 33)

    rows = [
        (f"{name(f['source_id'])}\n→ {name(f['target_id'])}", f["users"]) for f in flows[:LISTED]
    ]
    rows = rows or [(name(key), place["users"]) for key, place in places.items()][:LISTED]
    heading = "The strongest flows" if flows else "The busiest places"
    canvas.text(LIST_START, TOP + 10, heading, size=13, weight="bold")
    canvas.text(RIGHT, TOP + 10, "people", size=10, color=MUTED, ha="right")
    for place, (text, users) in enumerate(rows):
        y = TOP + 42 + place * (BOTTOM - TOP - 24) / LISTED
        color = colour(flows[place], flows) if flows else ACCENT
        fit(canvas.text(LIST_START, y, text, size=10.5, va="center"), RIGHT - LIST_START - 38)
        canvas.text(
            RIGHT, y, f"{users:,}", size=13, weight="bold", c=color, ha="right", va="center"
        )
        length = (RIGHT - LIST_START) * users / max(1, rows[0][1])
        canvas.barh(y + 19, length, left=LIST_START, height=3, color=color)
