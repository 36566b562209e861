"""Stores the probabilities of the crowd's graph and of each personal one."""

from storyline.graphs.audience import Audience, stored_audiences
from storyline.pipeline.topic import Topic


def learn_probabilities(topic: Topic) -> None:
    for audience in stored_audiences(topic):
        store_probabilities(topic, audience)


def store_probabilities(topic: Topic, audience: Audience) -> None:
    topic.append_query("edge_probabilities", "graph_probabilities", **audience.parameters)
