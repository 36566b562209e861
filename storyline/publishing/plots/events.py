"""The events along an album, or the themes by their people where nothing has an order."""

from matplotlib.axes import Axes

from storyline.publishing.drawing.story import Row, Story
from storyline.publishing.drawing.wording import counted, shortened, wrapped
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
NAMES_END, START, CAPTIONS_START = LEFT + 190, LEFT + 210, RIGHT - 270
SENTENCE_WORDS = 4


def draw_events(slide: Slide, story: Story) -> None:
    ordered = [event for event in story.events if event["has_order"]]
    every, noun = (ordered, "event") if ordered else (story.events, "theme")
    busiest = sorted(every, key=lambda event: -event["users"])[:MOST_ROWS]
    shown = [event for event in every if event in busiest]
    part = f"These are the {len(shown)} of {counted(len(every), noun)} with most people."
    if ordered:
        title = "the events in their usual order"
        subtitle = "How far into an album each event usually comes. Larger dots have more people."
    else:
        title = "the themes of its albums"
        subtitle = "Nothing here comes in a usual order beyond chance, so these are not a sequence."
    canvas = slide.canvas_for(story, title, subtitle, shown, noun, part * (len(shown) < len(every)))

    # Captions of a word or two would only repeat the names.
    captions = ["".join(event["captions"][:1]) for event in shown]
    are_telling = 2 * sum(len(each.split()) >= SENTENCE_WORDS for each in captions) > len(shown)
    end = (CAPTIONS_START if are_telling else RIGHT) - (70 if ordered else 100)
    pitch = min(44, (BOTTOM - TOP - 20) / len(shown))
    if ordered:
        _draw_axis(canvas, end, TOP + pitch * len(shown))
    for place, (event, caption) in enumerate(zip(shown, captions, strict=True)):
        y = TOP + (place + 0.5) * pitch
        name = shortened(event["name"], 30)
        fit(canvas.text(NAMES_END, y, name, size=13, ha="right", va="center"), NAMES_END - LEFT)
        _draw_mark(canvas, event, end, y, event["users"] / max(1, busiest[0]["users"]))
        if are_telling and caption:
            quoted = "“" + "\n".join(wrapped(caption, 48, 1 + (pitch > 28))) + "”"
            text = canvas.text(CAPTIONS_START, y, quoted, size=10.5, color=MUTED, va="center")
            fit(text, RIGHT - CAPTIONS_START)


def _draw_axis(canvas: Axes, end: float, y: float) -> None:
    for share, name in [(0, "first photo"), (0.5, "halfway"), (1, "last photo")]:
        x = START + share * (end - START)
        canvas.plot([x, x], [TOP, y], color="#dfe3e8", lw=1, zorder=0)
        canvas.text(x, y + 15, name, size=11.5, color=MUTED, ha="center")


def _draw_mark(canvas: Axes, event: Row, end: float, y: float, weight: float) -> None:
    x = START + (event["usual_position"] if event["has_order"] else weight) * (end - START)
    people = counted(event["users"], "person")
    if event["has_order"]:
        canvas.plot([START, end], [y, y], color=WASH, lw=2.5)
        canvas.plot(x, y, "o", color=ACCENT, ms=max(4, 19 * weight**0.5))
    else:
        canvas.barh(y, x - START, left=START, height=15, color=ACCENT)
    side, align = (-15, "right") if event["has_order"] and x > end - 60 else (15, "left")
    box = {"fc": "white", "lw": 0, "pad": 1.5}
    canvas.text(x + side, y, people, size=11, color=MUTED, ha=align, va="center", bbox=box)
