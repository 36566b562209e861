"""One user's random walk with restart, on a synthetic network with a few very popular users."""

import tempfile
from pathlib import Path

import networkx as nx
import polars as pl

import storyline
from benchmarks.measure import Measurement, timed

USERS, NEW_FRIENDS = 7_500, 32


def run() -> list[Measurement]:
    graph = nx.relabel_nodes(nx.barabasi_albert_graph(USERS, NEW_FRIENDS, seed=0), "u{}".format)
    table = pl.DataFrame(list(graph.edges), schema=["user_a", "user_b"], orient="row")
    with (
        tempfile.TemporaryDirectory() as folder,
        storyline.connect(Path(folder) / "f.duckdb") as db,
    ):
        db.load(table.with_columns(weight=1.0))
        seconds, ours = timed(lambda: db.sql("FROM friend_scores('u1000')"), repeats=5)
    # NetworkX multiplies its tolerance by the number of nodes.
    peer_seconds, theirs = timed(
        lambda: nx.pagerank(graph, personalization={"u1000": 1}, tol=1e-6 / USERS), repeats=5
    )
    scores = dict(ours.iter_rows())
    difference = max(abs(scores.get(user, 0) - score) for user, score in theirs.items())
    assert difference < 1e-6, difference
    job = f"friend_scores among {USERS:,} synthetic users with {len(table):,} friendships"
    note = f"at most {difference:.0e} apart; the peer's graph is already in memory"
    return [Measurement(job, seconds, "networkx.pagerank", peer_seconds, note)]
