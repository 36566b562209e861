"""Writes a graph as GEXF 1.2 or GraphML, through NetworkX."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter

from storyline.database.connection import Database
from storyline.publishing.exporting.options import ExportFormat, ExportOptions
from storyline.runtime.progress import log

Row = dict[str, Any]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(stage: Database, options: ExportOptions, path: Path) -> dict[str, int]:
    """Returns the numbers of nodes and edges."""
    nodes, edges = (list(_rows(stage, name)) for name in options.graph_files)
    is_gexf = options.format is ExportFormat.GEXF
    # GraphML has no time, so a graph by time has parallel edges, one per time point.
    graph = nx.DiGraph() if is_gexf else nx.MultiDiGraph()
    graph.add_nodes_from((row.pop("id"), row) for row in nodes)
    pairs = groupby(edges, lambda row: (row.pop("source"), row.pop("target")))
    if is_gexf:
        graph.add_edges_from(
            (*ends, _with_spells(list(rows)) if options.by_time else next(rows))
            for ends, rows in pairs
        )
        _GexfWriter(graph).write(path)
    else:
        parallel = ((ends, row) for ends, rows in pairs for row in rows)
        graph.add_edges_from((*ends, key, row) for key, (ends, row) in enumerate(parallel))
        nx.write_graphml_xml(graph, path)
    if not edges:
        log.warning("The graph has no edges. `storyline status` shows what is built.")
    return {"nodes": len(graph), "edges": graph.number_of_edges()}


def _rows(stage: Database, name: str) -> Iterator[Row]:
    replaced = 0
    for row in stage.frame(name).iter_rows(named=True):
        for column, value in row.items():
            if isinstance(value, str):
                row[column], count = _NOT_IN_XML.subn("\ufffd", value)
                replaced += count
        yield {column: value for column, value in row.items() if value is not None}
    if replaced:
        log.warning("XML cannot hold control characters. They were replaced by U+FFFD.")


def _with_spells(rows: list[Row]) -> Row:
    """Gephi merges parallel edges, so a pair has one edge whose values change over the day."""
    edge: Row = {"spells": []}
    for row in rows:
        spell = float(row.pop("minute")), float(row.pop("last_minute"))
        edge["spells"].append(spell)
        for column, value in row.items():
            # NetworkX takes `weight`, spelt so, for a constant.
            edge.setdefault(column.title(), []).append((value, *spell))
    return edge


class _GexfWriter(GEXFWriter):
    def get_attr_id(self, title: str, *details: Any) -> str:
        """Attributes get names for ids: Gephi knows a changing weight by the id `weight`."""
        self.attr_id = iter([title.lower()])
        return super().get_attr_id(title.lower(), *details)
