import shutil

import networkx as nx
import polars as pl
import pytest

from storyline import connect
from tests.exporting.samples import OTHER_TOPIC

READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}
TIMED_MOVES = """
    SELECT source, target, minute, move_probability FROM storyline_edges
    WHERE topic = 'sea' AND lag = 1 AND source != target AND source_descriptor = target_descriptor
    AND source_descriptor = 'activity'
"""


def labelled_edges(graph):
    labels = dict(graph.nodes(data="label"))
    return [(labels[one], labels[other], data) for one, other, data in graph.edges(data=True)]


@pytest.mark.parametrize("format", READERS)
def test_the_default_is_the_all_day_graph(source, tmp_path, format):
    source.export(tmp_path / f"out.{format}")
    graph = READERS[format](tmp_path / f"out.{format}")
    nodes = [(n["topic"], n["label"], n["users"], n.get("latitude")) for n in graph.nodes.values()]
    edges = [(a, b, data["weight"], data["users"]) for a, b, data in labelled_edges(graph)]
    summary = """SELECT source, target, move_probability, users FROM storyline_summary
        JOIN topics USING (topic) WHERE source_descriptor = main_descriptor"""
    codewords = """SELECT topic, label, users, lat FROM codewords
        JOIN topics USING (topic) WHERE descriptor = main_descriptor"""
    assert graph.is_directed()
    assert {topic for topic, *_rest in nodes} == {"sea", OTHER_TOPIC}
    assert sorted(nodes) == sorted(source.sql(codewords).rows())
    assert sorted(edges) == sorted(source.sql(summary).rows()) != []


def test_another_descriptor_can_be_asked_for(source, tmp_path):
    options = {"topic": OTHER_TOPIC, "descriptor": "text"}
    source.export(tmp_path / "out.gexf", **options)
    source.export(tmp_path / "log.parquet", table="event_log", **options)
    nodes = nx.read_gexf(tmp_path / "out.gexf").nodes(data="descriptor")
    logged = pl.read_parquet(tmp_path / "log.parquet")["descriptor"]
    assert set(dict(nodes).values()) == set(logged) == {"text"}


def test_gexf_by_time_has_one_edge_per_pair_with_a_weight_per_spell(source, tmp_path):
    source.export(tmp_path / "out.gexf", topic="sea", by_time=True)
    graph = nx.read_gexf(tmp_path / "out.gexf")
    edges = labelled_edges(graph)
    weights = [
        (a, b, start, value)
        for a, b, data in edges
        for value, start, _end in data["move_probability"]
    ]
    assert not graph.is_multigraph()
    assert sorted(weights) == sorted(source.sql(TIMED_MOVES).rows()) != []
    for *_ends, data in edges:
        assert data["spells"] == [
            (start, start + 29) for _value, start, _end in data["move_probability"]
        ]


def test_graphml_by_time_has_an_edge_per_time_point(source, tmp_path):
    source.export(tmp_path / "out.graphml", topic="sea", by_time=True)
    edges = labelled_edges(nx.read_graphml(tmp_path / "out.graphml"))
    weights = [(a, b, data["minute"], data["weight"]) for a, b, data in edges]
    assert sorted(weights) == sorted(source.sql(TIMED_MOVES).rows())


@pytest.mark.parametrize("format", READERS)
def test_the_graph_of_events(source, tmp_path, format):
    source.export(tmp_path / f"out.{format}", events=True)
    edges = labelled_edges(READERS[format](tmp_path / f"out.{format}"))
    expected = "SELECT source, target, probability FROM event_transitions WHERE source != target"
    assert sorted((a, b, d["weight"]) for a, b, d in edges) == sorted(source.sql(expected).rows())


@pytest.mark.parametrize("format", READERS)
def test_labels_stay_text(source_path, tmp_path, format, caplog):
    with connect(shutil.copy(source_path, tmp_path)) as database:
        database.sql(
            "UPDATE _internal.codeword_profiles SET label = $label WHERE label = 'beach'",
            write=True,
            label="<b>\"&amp;'\n\x07苏",
        )
        database.export(tmp_path / f"out.{format}")
    labels = dict(READERS[format](tmp_path / f"out.{format}").nodes(data="label")).values()
    assert "<b>\"&amp;'\n\ufffd苏" in labels
    assert "control characters" in caplog.text
