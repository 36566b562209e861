"""Each photo with those before it: the samples of the lasso."""

from storyline.graphs.per_person import extend
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    extend(topic, "photo_pairs")
