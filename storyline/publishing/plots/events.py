"""The events along an album, or the themes by their people where nothing has an order."""

from matplotlib.axes import Axes

from storyline.publishing.drawing.story import Row, Story
from storyline.publishing.drawing.wording import counted, shortened
from storyline.publishing.plots.slide import (
    ACCENT,
    BOTTOM,
    LEFT,
    MUTED,
    RIGHT,
    TOP,
    WASH,
    Slide,
    fit,
)

MOST_ROWS = 16
NAMES_END, START, END = LEFT + 250, LEFT + 270, RIGHT - 100


def draw_events(slide: Slide, story: Story) -> None:
    ordered = [event for event in story.events if event["has_order"]]
    every, noun = (ordered, "event") if ordered else (story.events, "theme")
    busiest = sorted(every, key=lambda event: -event["users"])[:MOST_ROWS]
    shown = [event for event in every if event in busiest]
    part = f" These are the {len(shown)} of {counted(len(every), noun)} with most people."
    if ordered:
        title = "the events in their usual order"
        subtitle = "How far into an album each event usually comes. Larger dots have more people."
    else:
        title = "the themes of its albums"
        subtitle = "Nothing here comes in a usual order beyond chance, so these are not a sequence."
    footnote = story.evidence(busiest, noun) + part * (len(shown) < len(every))
    canvas = slide.canvas_for(story.shown.name, title, subtitle, footnote)

    pitch = min(44, (BOTTOM - TOP - 20) / len(shown))
    if ordered:
        _draw_axis(canvas, TOP + pitch * len(shown))
    for place, event in enumerate(shown):
        y = TOP + (place + 0.5) * pitch
        name = shortened(event["name"], 34)
        fit(canvas.text(NAMES_END, y, name, size=13, ha="right", va="center"), NAMES_END - LEFT)
        _draw_mark(canvas, event, y, event["users"] / max(1, busiest[0]["users"]))


def _draw_axis(canvas: Axes, y: float) -> None:
    for share, name in [(0, "first photo"), (0.5, "halfway"), (1, "last photo")]:
        x = START + share * (END - START)
        canvas.plot([x, x], [TOP, y], color="#dfe3e8", lw=1, zorder=0)
        canvas.text(x, y + 15, name, size=11.5, color=MUTED, ha="center")


def _draw_mark(canvas: Axes, event: Row, y: float, weight: float) -> None:
    x = START + (event["usual_position"] if event["has_order"] else weight) * (END - START)
    if event["has_order"]:
        canvas.plot([START, x], [y, y], color=WASH, lw=2.5)
        canvas.plot(x, y, "o", color=ACCENT, ms=max(4, 19 * weight**0.5))
    else:
        canvas.barh(y, x - START, left=START, height=15, color=ACCENT)
    canvas.text(x + 15, y, counted(event["users"], "person"), size=11, color=MUTED, va="center")
