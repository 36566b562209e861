"""The visits and moves of each stream."""

from storyline.graphs.per_person import extend
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    if extend(topic, "stream_visits"):
        topic.rows("renumber_visits")
