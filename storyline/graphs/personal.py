"""Adds and removes stored personal graphs. The build refreshes those that are there."""

from dataclasses import replace

from storyline.errors import StorylineError
from storyline.graphs.audience import Audience, stored_audiences
from storyline.graphs.edge_coefficients import add_edges
from storyline.pipeline.topic import Topic


def store_graph(topic: Topic, audience: Audience) -> None:
    """Asking again for the same audience replaces its graph."""
    ids = _graph_ids(topic)
    audience = replace(audience, graph_id=ids.get(audience, max(ids.values()) + 1))
    topic.rows("drop_personal_graph", **audience.parameters)
    topic.rows("add_graph_request", **audience.parameters)
    add_edges(topic, audience)
    topic.append_query("edge_probabilities", **audience.parameters)


def remove_graph(topic: Topic, audience: Audience) -> None:
    graph_id = _graph_ids(topic).get(audience)
    if graph_id is None:
        raise StorylineError(
            "No such graph is stored. The view `personal_edges` has those that are."
        )
    topic.rows("drop_personal_graph", graph_id=graph_id)


def _graph_ids(topic: Topic) -> dict[Audience, int]:
    return {replace(each, graph_id=0): each.graph_id for each in stored_audiences(topic)}
