"""Chooses the edges of each graph (eq. 5). SQL hands the lasso its samples, batch by batch."""

import numpy as np
import polars as pl

from storyline.graphs.audience import Audience, stored_audiences
from storyline.pipeline.topic import Topic
lazy from storyline.solvers.lasso.samples import Codes, Pairs, Samples, samples_of
lazy from storyline.solvers.lasso.solve import Penalty, solve

BATCH_ENTRIES = 800_000


def fill(topic: Topic) -> None:
    for audience in stored_audiences(topic):
        add_edges(topic, audience)


def add_edges(topic: Topic, audience: Audience) -> None:
    batches = topic.frame("lasso_batches", entries=BATCH_ENTRIES)
    if batches.is_empty():
        return
    settings = topic.settings
    # With nobody else in a topic, a user's habits are the story.
    fewest = min(settings.edge_users, int(batches["users"].sum()))
    if not topic.rows("shared_step", fewest_users=fewest):
        return
    closeness = topic.frame("graph_kernel")
    if closeness.is_empty():
        return
    ids, families = (column.to_numpy() for column in topic.frame("lasso_nodes"))
    graph_minutes, photo_minutes, weights = (column.to_numpy() for column in closeness)
    minutes, fits = np.unique(graph_minutes, return_inverse=True)
    kernel = np.zeros((photo_minutes.max() + 1, len(minutes)))
    kernel[photo_minutes, fits] = weights
    found = solve(
        (_samples(topic, ids, **batch, **audience.parameters) for batch in batches.to_dicts()),
        kernel,
        families,
        Penalty(settings.lasso_penalty, settings.branch_share, fewest),
        topic.database.executor,
        joint=settings.joint_lasso,
        threads=topic.database.resources.workers,
    )
    lags, sources = np.divmod(found.sources, len(ids))
    edges = {
        "minute": minutes[found.fits],
        "lag": lags + 1,
        "source_id": ids[sources],
        "target_id": ids[found.targets],
        "coefficient": found.values,
    }
    with topic.database.registered(solved_edges=pl.DataFrame(edges)):
        topic.append_query(
            "edge_coefficients", "supported_edges", graph_id=audience.graph_id, fewest_users=fewest
        )


def _samples(topic: Topic, ids: np.ndarray, **parameters: object) -> Samples:
    items, codewords, weights = (c.to_numpy() for c in topic.frame("lasso_codes", **parameters))
    pairs = Pairs(*(column.to_numpy() for column in topic.frame("lasso_pairs", **parameters)))
    nodes = np.zeros(ids[-1] + 1, np.int32)
    nodes[ids] = np.arange(len(ids))
    codes = Codes(items, nodes[codewords], weights)
    return samples_of(codes, pairs, len(ids), topic.settings.markov_order)
