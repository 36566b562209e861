"""The first itineraries, each as a line of stops."""

from storyline.publishing.drawing.story import Story, View
from storyline.publishing.drawing.wording import counted, duration, wrapped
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
    weight,
)

MOST_ITINERARIES = 5
FIRST_STOP = LEFT + 150


def draw_itineraries(slide: Slide, story: Story, view: View) -> None:
    shown = sorted(view.itineraries[:MOST_ITINERARIES], key=lambda each: -each["users"])
    canvas = slide.canvas_for(
        story,
        "the routes that people take",
        f"People who visited these {view.nouns} in this order, with other stops allowed between.",
        shown,
        "route",
        "The routes are chosen to cover as many people as they can. One person may follow several.",
    )
    pitch = min(136, (BOTTOM - TOP) / len(shown))
    spacing = (RIGHT - FIRST_STOP) / max(len(each["stop_ids"]) for each in shown)
    size, most_lines = (13, 2) if spacing > 150 else (10, 3)
    for place, itinerary in enumerate(shown):
        middle = TOP + (place + 0.5) * pitch
        y = middle - 15
        canvas.barh(middle, RIGHT - LEFT, pitch - 7, LEFT, color=WASH, alpha=0.6)
        canvas.text(LEFT + 14, y + 7, counted(itinerary["users"], "person"), size=17, weight="bold")
        if itinerary["usual_start"]:
            start, span = itinerary["usual_start"], duration(itinerary["usual_minutes"])
            usual = f"usually from {start},\nfor {span}"
            canvas.text(LEFT + 14, y + 14, usual, size=10.5, color=MUTED, va="top")
        xs = [FIRST_STOP + (step + 0.5) * spacing for step in range(len(itinerary["stop_ids"]))]
        width = max(1, 9 * weight(itinerary, shown))
        canvas.plot(xs, [y] * len(xs), color=ACCENT, lw=width, marker="o", ms=14, mfc="w", mew=3)
        between = [x + spacing / 2 for x in xs[:-1]]
        canvas.plot(between, [y] * len(between), ">", color=ACCENT, ms=9 + width)
        for x, stop in zip(xs, itinerary["stop_ids"], strict=True):
            lines = wrapped(view.nodes[stop]["label"], int(spacing / size / 0.62), most_lines)
            name = "\n".join(lines)
            fit(canvas.text(x, y + 14, name, size=size, ha="center", va="top"), spacing - 6)
