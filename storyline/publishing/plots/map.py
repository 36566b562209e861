"""Places and flows on a map, beside a list of the strongest flows or the busiest places."""

import math

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.patches import ArrowStyle, FancyArrowPatch

from storyline.publishing.drawing.diagram import NEGLIGIBLE
from storyline.publishing.drawing.story import SOLID_USERS, Row, Story, View, ends
from storyline.publishing.drawing.wording import plural, shortened, wrapped
from storyline.publishing.plots.backdrop import Frame, Vector, add_backdrop
from storyline.publishing.plots.labels import place_labels
from storyline.publishing.plots.slide import (
    ACCENT,
    BOTTOM,
    INK,
    LEFT,
    MUTED,
    RIGHT,
    TOP,
    Slide,
    colour,
    fit,
    weight,
)

FRAMED_PLACES, NAMED_PLACES, MOST_DOTS, MOST_ARROWS, LISTED = 10, 18, 50, 28, 8
WIDEST_ARROW, LARGEST_RADIUS, SHORTEST_ARROW = 9, 9, 7
MAP_END, LIST_START = RIGHT - 258, RIGHT - 242


def draw_map(slide: Slide, story: Story, view: View, flows: list[Row], when: str) -> None:
    places = {key: node for key, node in view.nodes.items() if node["lat"] is not None}
    busiest = list(places.values())
    flows = [flow for flow in flows if places.keys() >= set(ends(flow))]
    spots = story.spots()
    canvas = slide.canvas_for(
        story,
        f"where people go{when}",
        "Dots grow with the people who took photos there. "
        + f"Arrows are as wide as the people who went that way{when}." * bool(flows),
        flows or busiest,
        "flow" if flows else "place",
        "Grey specks are photos. " * bool(spots)
        + "Flows between places that touch are not drawn." * bool(flows)
        + ("" if view.flows else story.why_no_flows(view)),
    )
    # Where the flows are thin, the places are the finding.
    chief_flows = flows if when or not view.is_thin else []
    joined = [places[end] for flow in chief_flows[:LISTED] for end in ends(flow)]
    frame = Frame.around(busiest[:FRAMED_PLACES] + joined, (MAP_END - LEFT, BOTTOM - TOP))
    _draw_places(add_backdrop(slide, frame, spots), frame, places, flows, bool(chief_flows))
    _draw_list(canvas, view, places, chief_flows)


def _draw_places(
    axes: Axes, frame: Frame, places: dict[int, Row], flows: list[Row], are_flows_chief: bool
) -> None:
    most = max(SOLID_USERS, *(place["users"] for place in places.values()))
    radii = {
        key: max(2.0, LARGEST_RADIUS * (place["users"] / most) ** 0.5)
        for key, place in places.items()
    }
    points = dict(zip(places, frame.points_of(list(places.values())), strict=True))
    seen = {key: point for key, point in points.items() if frame.holds(point)}
    drawn = [
        flow
        for flow in flows
        for source, target in [ends(flow)]
        if source in seen and target in seen and weight(flow, flows) >= NEGLIGIBLE
        if math.dist(seen[source], seen[target]) > radii[source] + radii[target] + SHORTEST_ARROW
    ][:MOST_ARROWS]
    arrows = [
        _draw_arrow(
            axes,
            seen[source],
            seen[target],
            radii[target],
            weight(flow, flows),
            colour(flow, flows),
        )
        for flow in reversed(drawn)
        for source, target in [ends(flow)]
    ]

    joined, ranked = [end for flow in drawn for end in ends(flow)], list(seen)
    wanted = ranked[:FRAMED_PLACES] + joined * are_flows_chief + ranked
    names = _names(wanted, seen, radii, places)
    for keys, fill in [(sorted({*ranked[:MOST_DOTS], *joined}), "#8797a6"), (list(names), INK)]:
        x, y = np.transpose([seen[key] for key in keys])
        areas = [(2 * radii[key]) ** 2 for key in keys]
        axes.scatter(x, y, s=areas, c=fill, ec="white", lw=0.8, zorder=3)
    labels = [
        axes.text(x, y, name, size=11.5 if key in ranked[:5] else 9.5, ha="center", va="center")
        for key, name in names.items()
        for x, y in [seen[key]]
    ]
    place_labels(axes, labels, [radii[key] for key in names], arrows)


def _names(
    wanted: list[int], seen: dict[int, Vector], radii: dict[int, float], places: dict[int, Row]
) -> dict[int, str]:
    """The labels of the first places of `wanted`. Those whose dots overlap share a label."""
    keys, points = np.array(list(seen)), np.array(list(seen.values()))
    sizes = np.array([radii[key] for key in seen])
    names: dict[int, str] = {}
    covered: set[int] = set()
    for key in wanted:
        if key not in covered and len(names) < NAMED_PLACES:
            overlaps = np.hypot(*(points - seen[key]).T) < np.maximum(5, sizes + radii[key] - 3)
            alike = set(keys[overlaps].tolist()) - covered - {key}
            covered |= alike | {key}
            lines = wrapped(places[key]["label"], 20, 3)
            if not alike.isdisjoint(wanted[:FRAMED_PLACES]):
                others = places[min(alike)]["label"] if len(alike) == 1 else f"{len(alike):,} more"
                lines += wrapped(f"and {others}", 24, 2)
            names[key] = "\n".join(lines)
    return names


def _draw_arrow(
    axes: Axes, start: Vector, end: Vector, gap: float, share: float, color: str
) -> shapely.Polygon:
    """It keeps to its right, so that the way back lies apart. Returns about what it covers."""
    length, width = math.dist(start, end), max(0.6, WIDEST_ARROW * share)
    right = (end - start)[::-1] * [1, -1] / length
    aside, bend = (1 + 0.45 * width) * right, min(0.13 * length, 45)
    head = min(4 + 1.1 * width, length / 3)
    arrow = FancyArrowPatch(
        tuple(start + aside),
        tuple(end + aside),
        arrowstyle=ArrowStyle.Simple(head, 4 + 1.5 * width, width),
        connectionstyle=f"arc3,rad={bend / length}",
        shrinkA=0,
        shrinkB=gap,
        lw=0,
        color=color,
        alpha=0.45 + 0.5 * share,
    )
    axes.add_patch(arrow)
    along = np.linspace(0, 1, 7)[:, None]
    curve = start + aside + along * (end - start) + 2 * along * (1 - along) * bend * right
    return shapely.LineString(curve).buffer(width / 2 + 1, quad_segs=1)


def _draw_list(canvas: Axes, view: View, places: dict[int, Row], flows: list[Row]) -> None:
    def name(key: int) -> str:
        return shortened(places[key]["label"], 33)

    column, noun = ("users", "person") if flows else view.measure
    rows = [
        (f"{name(f['source_id'])}\n→ {name(f['target_id'])}", f[column]) for f in flows[:LISTED]
    ]
    rows = rows or [(name(key), places[key][column]) for key in list(places)[:FRAMED_PLACES]]
    heading = "The strongest flows" if flows else "The busiest places"
    canvas.text(LIST_START, TOP + 10, heading, size=13, weight="bold")
    canvas.text(RIGHT, TOP + 10, plural(noun), size=10, color=MUTED, ha="right")
    pitch = (BOTTOM - TOP - 20) / (LISTED if flows else FRAMED_PLACES)
    for place, (text, count) in enumerate(rows):
        y = TOP + 18 + (place + 1) * pitch
        color = colour(flows[place], flows) if flows else ACCENT
        label = canvas.text(LIST_START, y - 5, text, size=10.5 if flows else 12, va="bottom")
        fit(label, RIGHT - LIST_START - 44)
        canvas.text(RIGHT, y - 7, f"{count:,}", size=13, weight="bold", c=color, ha="right")
        length = (RIGHT - LIST_START) * count / max(1, rows[0][1])
        canvas.barh(y, length, left=LIST_START, height=3, color=color)
