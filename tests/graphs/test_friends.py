from itertools import combinations

import duckdb
import networkx as nx
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources

USERS = st.integers(0, 14).map("u{}".format)


@pytest.fixture(scope="module")
def network():
    with scratch_database(Resources(threads=1)) as database:
        yield database


def fill(database, links=(), memberships=()):
    database.execute("DELETE FROM _internal.user_links; DELETE FROM _internal.memberships")
    texts = {"user_a": pl.String, "user_b": pl.String, "weight": pl.Float64}
    database.insert("user_links", pl.DataFrame(list(links), texts, orient="row"))
    texts = {"user_id": pl.String, "group_id": pl.String}
    database.insert("memberships", pl.DataFrame(list(memberships), texts, orient="row"))


def scores(database, user):
    return dict(database.execute("FROM friend_scores($user)", user=user))


def assert_equals_networkx(found, graph, user):
    expected = nx.pagerank(graph, personalization={user: 1}, tol=1e-13, max_iter=1000)
    assert max(abs(found.get(each, 0) - score) for each, score in expected.items()) < 1e-6
    assert found.keys() <= nx.node_connected_component(graph, user)
    assert sum(found.values()) == pytest.approx(1)


@given(
    links=st.lists(st.tuples(USERS, USERS, st.sampled_from([0.001, 1.0, 7.0])), max_size=20),
    memberships=st.lists(st.tuples(USERS, st.sampled_from("abcd")), max_size=12),
)
def test_friendships_and_scores_equal_networkx(network, links, memberships):
    fill(network, links, [*memberships, ("u0", "alone")])
    graph = nx.empty_graph(["u0"])
    graph.add_weighted_edges_from(
        sorted((link for link in links if link[0] != link[1]), key=lambda link: link[2])
    )
    for name in "abcd":
        for pair in combinations({user for user, group in memberships if group == name}, 2):
            graph.add_edge(*pair, weight=graph.get_edge_data(*pair, {"weight": 0})["weight"] + 1)
    stored = {(one, other): weight for one, other, weight in network.execute("FROM friendships")}
    assert stored == pytest.approx(nx.get_edge_attributes(graph.to_directed(), "weight"))
    assert_equals_networkx(scores(network, "u0"), graph, "u0")


@pytest.mark.parametrize("graph", [nx.path_graph(150), nx.star_graph(40), nx.cycle_graph(6)])
def test_walks_that_mix_slowly_or_never(network, graph):
    graph = nx.relabel_nodes(graph, str)
    fill(network, [(*edge, 1.0) for edge in graph.edges])
    assert_equals_networkx(scores(network, "1"), graph, "1")


def test_a_huge_group_makes_no_friends(network):
    everyone = [(f"u{number}", "huge") for number in range(50_000)]
    fill(network, memberships=[*everyone, ("u1", "pair"), ("u2", "pair")])
    assert sorted(network.execute("FROM friendships")) == [("u1", "u2", 1), ("u2", "u1", 1)]
    assert scores(network, "u1").keys() == {"u1", "u2"}
    assert scores(network, "u3") == {"u3": 1}


def test_an_unknown_user_is_an_error(network):
    fill(network, [("a", "b", 1.0)])
    with pytest.raises(duckdb.Error, match="'c' has no photo"):
        scores(network, "c")


def test_real_friendships(database, real_data):
    path = real_data / "social" / "friendships.csv"
    database.load(path)
    graph = nx.Graph()
    graph.add_weighted_edges_from(pl.read_csv(path).iter_rows())
    assert_equals_networkx(dict(database.sql("FROM friend_scores('u77')").rows()), graph, "u77")
