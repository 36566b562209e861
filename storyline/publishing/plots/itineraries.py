"""The first itineraries, each as a line of stops."""

from storyline.publishing.drawing.story import Story, View
from storyline.publishing.drawing.wording import counted, duration, wrapped
from storyline.publishing.plots.slide import ACCENT, BOTTOM, LEFT, MUTED, RIGHT, TOP, Slide, fit

MOST_ITINERARIES = 5
FIRST_STOP = LEFT + 180


def draw_itineraries(slide: Slide, story: Story, view: View) -> None:
    shown = view.itineraries[:MOST_ITINERARIES]
    canvas = slide.canvas_for(
        story.shown.name,
        "the routes that people take",
        f"People who visited these {view.nouns} in this order, with other stops allowed between.",
        f"{story.evidence(shown, 'route')} Each route adds as many new people as it can. "
        "One person may follow several.",
    )
    pitch = min(110, (BOTTOM - TOP) / len(shown))
    spacing = (RIGHT - FIRST_STOP) / max(len(each["stop_ids"]) for each in shown)
    size = 13 if spacing > 110 else 10
    most = max(each["users"] for each in shown)
    for place, itinerary in enumerate(shown):
        y = TOP + 24 + place * pitch
        canvas.text(LEFT, y + 4, counted(itinerary["users"], "person"), size=16, weight="bold")
        if itinerary["usual_start"]:
            usual = f"from {itinerary['usual_start']}, for {duration(itinerary['usual_minutes'])}"
            canvas.text(LEFT, y + 23, usual, size=11, color=MUTED)
        xs = [FIRST_STOP + (step + 0.5) * spacing for step in range(len(itinerary["stop_ids"]))]
        width = max(1, 9 * itinerary["users"] / most)
        canvas.plot(xs, [y] * len(xs), color=ACCENT, lw=width, marker="o", ms=14, mfc="w", mew=3)
        between = [x + spacing / 2 for x in xs[:-1]]
        canvas.plot(between, [y] * len(between), ">", color=ACCENT, ms=9 + width)
        for x, stop in zip(xs, itinerary["stop_ids"], strict=True):
            name = "\n".join(wrapped(view.nodes[stop]["label"], int(spacing / size / 0.62), 3))
            fit(canvas.text(x, y + 14, name, size=size, ha="center", va="top"), spacing - 6)
