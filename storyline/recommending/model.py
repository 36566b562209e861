"""Reads a built topic's chains, for the crowd or for an audience."""

from dataclasses import replace

import polars as pl

from storyline.errors import StorylineError
from storyline.graphs.audience import EVERYONE, Audience
from storyline.pipeline.topic import Topic
from storyline.recommending.chain import Chain
from storyline.recommending.hints import Hints

Chains = dict[str, Chain]
"""By descriptor, the preferred one first."""


def read_chains(topic: Topic, audience: Audience = EVERYONE, *, with_edges: bool = True) -> Chains:
    """An audience's weights are applied to the crowd's edges, so nothing need be stored for it."""
    states = topic.frame("chain_states")
    if states.is_empty():
        raise StorylineError(
            f"Topic {topic.name!r} has no codewords to predict. `storyline status` says why."
        )
    if audience == EVERYONE:
        links, edges = topic.frame("chain_links"), topic.frame("crowd_evidence")
    else:
        parameters = replace(audience, graph_id=EVERYONE.graph_id).parameters
        edges = topic.frame("edge_chances", **parameters).filter(lag=1)
        links = topic.frame("audience_links", **parameters)
    has_hints = with_edges and topic.settings.estimator != "kernel"
    hints = topic.frame("crowd_hints")
    edges = edges if with_edges else edges.clear()
    gaps, smoothing = topic.frame("chain_gaps"), topic.frame("chain_smoothing")
    chains = {}
    for (descriptor,), own in states.group_by("descriptor", maintain_order=True):
        ids = own["codeword_id"].implode()
        chains[descriptor] = Chain(
            own,
            links.filter(descriptor=descriptor),
            edges.filter(pl.col("source_id").is_in(ids), pl.col("target_id").is_in(ids)),
            gaps.filter(descriptor=descriptor),
            smoothing.filter(descriptor=descriptor).row(0, named=True),
            Hints(hints.filter(descriptor=descriptor) if has_hints else None),
            topic.settings,
        )
    return chains
