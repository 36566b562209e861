"""Chooses the cards and arrows of the story's diagram, and has Graphviz lay them out."""

from dataclasses import dataclass

import networkx as nx
from pygraphviz import AGraph

from storyline.publishing.drawing.story import SOLID_USERS, Row, ends
from storyline.publishing.drawing.wording import wrapped

Point = tuple[float, float]

CARD_COUNTS = (14, 12, 10, 8)
ARROWS_PER_CARD, THIN_ARROWS_PER_CARD = 1.6, 1.1
NEGLIGIBLE = 0.06
"""A flow with less than this share of the strongest one's people is left out."""

LEGIBLE_SCALE = 0.68
LETTER_WIDTH, LINE_HEIGHT = 7, 15
_POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Arrow:
    """`curve` is a chain of cubic Bézier curves. The head reaches from its end to `tip`."""

    flow: Row
    curve: list[Point]
    tip: Point
    count_at: Point

    @property
    def head(self) -> list[Point]:
        (x, y), (tip_x, tip_y) = self.curve[-1], self.tip
        aside_x, aside_y = 0.65 * (y - tip_y), 0.65 * (tip_x - x)
        return [(x + aside_x, y + aside_y), self.tip, (x - aside_x, y - aside_y)]


@dataclass(frozen=True)
class Cards:
    """All of one size: a picture, if any, above the lines of a name and a line for its people."""

    lines: dict[int, list[str]]
    width: float
    height: float
    picture_height: float

    def name_lines(self, key: int) -> list[tuple[float, str]]:
        """Each line of a name, with how far below the card's top its middle lies."""
        lines = self.lines[key]
        first = (self.picture_height + self.height - LINE_HEIGHT * len(lines)) / 2
        return [(first + LINE_HEIGHT * place, line) for place, line in enumerate(lines)]


@dataclass(frozen=True)
class Diagram:
    """In points from the top left."""

    width: float
    height: float
    cards: Cards
    centres: dict[int, Point]
    arrows: list[Arrow]

    def scale_in(self, room: Point) -> float:
        return min(room[0] / self.width, room[1] / self.height)


def lay_out(flows: list[Row], nodes: dict[int, Row], has_pictures: bool, room: Point) -> Diagram:
    """From left to right, with as many cards as stay legible in `room`."""
    for count in CARD_COUNTS:
        drawn = _backbone(flows, count)
        labels = {end: nodes[end]["label"] for flow in drawn for end in ends(flow)}
        tight = _layered(drawn, _cards(labels, has_pictures))
        if tight.scale_in(room) >= LEGIBLE_SCALE:
            break
    # Spare room in one direction gives the arrows more air.
    shape = tight.height / tight.width
    return _layered(drawn, tight.cards, ratio=min(2 * shape, max(shape / 1.5, room[1] / room[0])))


def _backbone(flows: list[Row], most_cards: int) -> list[Row]:
    """Of `flows`, which are by people: the strongest, and those that hold their cards together."""
    flows = [flow for flow in flows if flow["users"] >= NEGLIGIBLE * flows[0]["users"]]
    cards: set[int] = set()
    for flow in flows:
        if len(grown := cards.union(ends(flow))) <= most_cards:
            cards = grown
    among = [flow for flow in flows if cards.issuperset(ends(flow))]
    groups, joining = nx.utils.UnionFind(), []
    for flow in among:
        if groups[flow["source_id"]] != groups[flow["target_id"]]:
            groups.union(*ends(flow))
            joining.append(flow)
    per_card = ARROWS_PER_CARD if flows[0]["users"] >= SOLID_USERS else THIN_ARROWS_PER_CARD
    spare = int(per_card * most_cards) - len(joining)
    others = [flow for flow in among if flow not in joining][:spare]
    return [flow for flow in among if flow in joining or flow in others]


def _cards(labels: dict[int, str], has_pictures: bool) -> Cards:
    """The narrowest that cut no name, up to a limit."""
    for letters in (10, 12, 15):
        lines = {key: wrapped(label, letters, 3) for key, label in labels.items()}
        if all(" ".join(lines[key]).split() == label.split() for key, label in labels.items()):
            break
    width = 10 + LETTER_WIDTH * letters
    picture = round(0.66 * width) * has_pictures
    return Cards(lines, width, picture + LINE_HEIGHT * max(map(len, lines.values())) + 26, picture)


def _layered(flows: list[Row], cards: Cards, **more: float) -> Diagram:
    graph = AGraph(directed=True, strict=False, rankdir="LR", nodesep=0.2, ranksep=0.2, **more)
    width, height = (side / _POINTS_PER_INCH for side in (cards.width, cards.height))
    graph.node_attr.update(shape="box", fixedsize=True, label="", width=width, height=height)
    # An empty table keeps room for the count, whatever fonts the machine has.
    count = '<<table fixedsize="true" width="30" height="22"><tr><td></td></tr></table>>'
    graph.edge_attr.update(arrowsize=1.15)
    edges = {}
    # Graphviz puts what it meets last at the top.
    for key, pair in reversed(list(enumerate(_onward_pairs(flows)))):
        weight = 1 + 8 * flows[key]["users"] // max(1, flows[0]["users"])
        way = "forward" if pair == ends(flows[key]) else "back"
        graph.add_edge(*pair, key=str(key), weight=weight, dir=way, label=count)
        edges[key] = graph.get_edge(*pair, key=str(key)).attr
    graph.layout("dot")
    _, _, right, top = map(float, graph.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = text.split(",")[-2:]
        return float(x), round(top - float(y), 2)

    arrows = []
    for key, flow in enumerate(flows):
        tip, *curve = map(point, edges[key]["pos"].split())
        curve = curve[::-1] if edges[key]["dir"] == "back" else curve
        arrows.append(Arrow(flow, curve, tip, point(edges[key]["lp"])))
    centres = {int(node): point(node.attr["pos"]) for node in graph.nodes()}
    return Diagram(right, top, cards, centres, arrows)


def _onward_pairs(flows: list[Row]) -> list[tuple[int, int]]:
    """The flows of most people point onward. One that would close a circle is turned round."""
    onward = nx.empty_graph([end for flow in flows for end in ends(flow)], nx.DiGraph)
    pairs = []
    for source, target in map(ends, flows):
        pairs.append((target, source) if nx.has_path(onward, target, source) else (source, target))
        onward.add_edge(*pairs[-1])
    return pairs
