"""The codewords of the photos in streams, under numbers that are quick to join."""

from storyline.graphs.per_person import extend
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    extend(topic, "item_codes")
