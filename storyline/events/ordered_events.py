"""Tells the events that have a place in albums from mere themes."""

from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    if not topic.has_rows("event_centres"):
        raise Skip
    ordered = topic.frame("events_beyond_chance")
    if ordered.is_empty():
        raise Skip(
            "no event has a usual place in albums beyond chance, so `events` holds themes "
            "and claims no order."
        )
    topic.append("ordered_events", ordered)
