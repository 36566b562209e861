"""The story's diagram: cards for the codewords, and arrows as wide as their people."""

from base64 import b64decode
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image, ImageOps

from storyline.publishing.drawing.diagram import Cards, Point, lay_out
from storyline.publishing.drawing.story import Row, Story, View
from storyline.publishing.drawing.wording import counted, some_of
from storyline.publishing.plots.slide import (
    ACCENT,
    BOTTOM,
    LEFT,
    LINE,
    RIGHT,
    TOP,
    Slide,
    colour,
    colour_key,
    fit,
    weight,
)

WIDEST_ARROW = 8


def draw_graph(slide: Slide, story: Story, view: View, flows: list[Row], when: str) -> None:
    room = (RIGHT - LEFT, BOTTOM - TOP)
    exemplars = {
        row["photo_id"]: row["codeword_id"]
        for row in story.rows("report_node_photos")
        if row["rank"] == 1 and row["codeword_id"] in view.nodes
    }
    diagram = lay_out(flows, view.nodes, bool(exemplars), room)
    pictured = story.photos([key for key, node in exemplars.items() if node in diagram.centres])
    photos = {exemplars[key]: photo for key, photo in pictured.items()}
    credits = {f"{each['photographer']} ({each['license']})": 0 for each in photos.values()}
    canvas = slide.canvas_for(
        story,
        f"what follows what{when}",
        f"The main flows between {some_of(len(diagram.centres), len(view.nodes), view.noun)}. "
        f"Each arrow counts the people who went that way{when}.",
        flows,
        "flow",
        f"Darker cards have more people. {colour_key(flows)}"
        + f"Photos by {', '.join(credits)}." * bool(credits),
    )
    scale = min(1.3, diagram.scale_in(room))
    onto_slide = Affine2D().translate(-diagram.width / 2, -diagram.height / 2).scale(scale)
    onto_slide.translate((LEFT + RIGHT) / 2, (TOP + BOTTOM) / 2)

    for arrow in reversed(diagram.arrows):
        look: Row = {"color": colour(arrow.flow, flows), "alpha": 0.8}
        codes = [Path.MOVETO] + [Path.CURVE4] * (len(arrow.curve) - 1)
        curve = Path(onto_slide.transform(arrow.curve), codes)
        width = max(0.8, scale * WIDEST_ARROW * weight(arrow.flow, flows))
        canvas.add_patch(PathPatch(curve, fill=False, lw=width, capstyle="butt", **look))
        canvas.add_patch(Polygon(onto_slide.transform(arrow.head), lw=0, **look))
        x, y = onto_slide.transform(arrow.count_at)
        count = f"{arrow.flow['users']:,}"
        canvas.text(
            x, y, count, size=12 * scale, c=look["color"], weight="bold", ha="center", va="center"
        )
    most = max(view.nodes[key]["users"] for key in diagram.centres)
    for key, centre in diagram.centres.items():
        x, y = onto_slide.transform(centre)
        _draw_card(canvas, (x, y), diagram.cards, scale, view.nodes[key], most, photos.get(key))


def _draw_card(
    canvas: Axes, centre: Point, cards: Cards, scale: float, node: Row, most: int, photo: Row | None
) -> None:
    width, height, rim = cards.width * scale, cards.height * scale, 4 * scale
    x, left, top = centre[0], centre[0] - width / 2, centre[1] - height / 2
    style = f"round,pad=0,rounding_size={6 * scale}"
    fill = (ACCENT, 0.02 + 0.26 * node["users"] / max(1, most))
    canvas.add_patch(FancyBboxPatch((left, top), width, height, style, fc=fill, ec=LINE, zorder=2))
    for y, line in cards.name_lines(node["codeword_id"]):
        text = canvas.text(x, top + (y + 4.5) * scale, line, size=13 * scale, ha="center")
        fit(text, width - rim)
    people = counted(node["users"], "person")
    canvas.text(x, top + height - 7 * scale, people, size=10.5 * scale, ha="center", alpha=0.8)
    if photo:
        image = Image.open(BytesIO(b64decode(photo["picture"].partition(",")[2])))
        size = (2 * round(cards.width - 8), 2 * round(cards.picture_height - 4))
        extent = (left + rim, left + width - rim, top + cards.picture_height * scale, top + rim)
        canvas.imshow(ImageOps.fit(image.convert("RGB"), size), extent=extent, zorder=3)
