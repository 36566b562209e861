"""Draws one kind of figure of a topic, or says why there is none."""

from datetime import time

from storyline.errors import StorylineError
from storyline.publishing.drawing.story import Row, Story, View
from storyline.publishing.drawing.wording import clock, counted
from storyline.publishing.plots.events import draw_events
from storyline.publishing.plots.graph import draw_graph
from storyline.publishing.plots.itineraries import draw_itineraries
from storyline.publishing.plots.kinds import PlotKind
from storyline.publishing.plots.map import draw_map
from storyline.publishing.plots.slide import Slide, new_slide


def plot(story: Story, kind: PlotKind, at: str | time | None, descriptor: str | None) -> Slide:
    if at is not None and kind not in (PlotKind.GRAPH, PlotKind.MAP):
        raise StorylineError("--at is for --kind graph or map. Leave it out.")
    if kind is PlotKind.EVENTS:
        if not story.events:
            raise StorylineError(story.why_no_events())
        with new_slide([story.shown.name, *(event["name"] for event in story.events)]) as slide:
            draw_events(slide, story)
        return slide

    view = _mapped_view(story, descriptor) if kind is PlotKind.MAP else story.view(descriptor)
    if not view.flows and (kind is not PlotKind.MAP or at is not None):
        others = [f"--descriptor {other.descriptor}" for other in story.views if other.flows]
        remedies = ["--kind map" + " without --at" * (at is not None)] * view.has_map + others[:1]
        advice = f" Try {' or '.join(remedies)}." if remedies else ""
        raise StorylineError(story.why_no_flows(view) + advice)
    if kind is PlotKind.ITINERARIES and not view.itineraries:
        raise StorylineError(story.why_no_itineraries(view))
    flows, when = (view.flows, "") if at is None else _flows_at(story, view, at)
    with new_slide([story.shown.name, *(node["label"] for node in view.nodes.values())]) as slide:
        if kind is PlotKind.ITINERARIES:
            draw_itineraries(slide, story, view)
        else:
            (draw_map if kind is PlotKind.MAP else draw_graph)(slide, story, view, flows, when)
    return slide


def _mapped_view(story: Story, descriptor: str | None) -> View:
    views = [story.view(descriptor)] if descriptor else story.views
    for view in views:
        if view.has_map:
            return view
    subject = f"Descriptor {descriptor!r}" if descriptor else f"Topic {story.built.name!r}"
    raise StorylineError(f"{subject} has no places with positions to show. Try --kind graph.")


def _flows_at(story: Story, view: View, at: str | time) -> tuple[list[Row], str]:
    [(minute,)] = story.built.rows("plot_minute", at_time=str(at))
    if minute is None:
        raise StorylineError(f"--at takes a time of day such as 14:30, not {str(at)!r}.")
    timed = story.rows("report_timed_flows", minutes=[minute], source_ids=list(view.nodes))
    flows = [flow for flow in timed if flow["users"]]
    if not flows:
        raise StorylineError(
            f"None of the {counted(len(view.flows), 'flow')} has people around {clock(minute)}. "
            "Try another time, or leave out --at."
        )
    return flows, f" around {clock(minute)}"
