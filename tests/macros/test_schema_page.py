import runpy
from pathlib import Path

import networkx as nx
import pytest

from storyline.publishing.exporting.catalog import public_macros, relations

GENERATOR = Path(__file__).parents[2] / "docs" / "generate_schema.py"


@pytest.fixture(scope="module")
def generator():
    return runpy.run_path(str(GENERATOR))


def test_everything_public_has_a_comment(scratch):
    described = {name: macro.comment for name, macro in public_macros(scratch).items()}
    for name, relation in relations(scratch).items():
        described[name] = relation.comment
        described |= {f"{name}.{column.name}": column.comment for column in relation.columns}
    assert {"what_follows", "storyline_edges", "photos.title"} <= described.keys()
    assert [name for name, comment in described.items() if not comment] == []


def test_the_page_is_current(generator):
    page = generator["PAGE"].read_text(encoding="utf-8")
    assert page == generator["render"](), "Run python docs/generate_schema.py"


def test_the_lineage_leads_from_photos_to_macros(generator, scratch):
    graph = generator["lineage"](relations(scratch), ["what_follows"])
    behind = nx.ancestors(graph, "what_follows")
    assert {"photos", "step_edge_coefficients", "storyline_edges"} <= behind
    assert "step_album_labels" not in behind
