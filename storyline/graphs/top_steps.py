"""The steps from one photo's top codewords to a later one's."""

from storyline.graphs.per_person import extend
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    extend(topic, "top_steps")
