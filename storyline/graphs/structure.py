"""Runs the lasso for the crowd and for each stored personal graph."""

from storyline.graphs.audience import Audience, stored_audiences
from storyline.pipeline.topic import Topic


def learn_structure(topic: Topic) -> None:
    for audience in stored_audiences(topic):
        store_structure(topic, audience)


def store_structure(topic: Topic, audience: Audience) -> None:
    topic.append_query("edge_coefficients", "lasso_edges", **audience.parameters)
