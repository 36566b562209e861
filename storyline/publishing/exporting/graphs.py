"""Streams a graph into GEXF 1.2 or GraphML."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from storyline.database.connection import Database
from storyline.database.sqlfiles import sql_files
from storyline.publishing.exporting.options import ExportFormat, ExportOptions
from storyline.runtime.progress import log

Row = dict[str, Any]

_TYPES = {"varchar": "string", "double": "double"}
_RETURN = {"\r": "&#13;"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Elements:
    """Nodes or edges. `attributes` has the type of each column but id, source and target."""

    attributes: dict[str, str]
    rows: Callable[[], Iterator[Row]]


def graph_files(options: ExportOptions) -> tuple[str, str]:
    """The SQL files of the nodes and of the edges."""
    if options.events:
        return "event_graph_nodes", "event_graph_edges"
    return "graph_nodes", "timed_graph_edges" if options.by_time else "graph_edges"


def write_graph(stage: Database, options: ExportOptions, path: Path) -> dict[str, int]:
    """Returns the numbers of nodes and edges."""
    nodes, edges = (_elements(stage, name) for name in graph_files(options))
    write = _write_gexf if options.format is ExportFormat.GEXF else _write_graphml
    with path.open("w", encoding="utf-8", newline="") as file:
        xml = _Xml(file)
        write(xml, nodes, edges)
    if xml.has_replaced:
        log.warning("XML cannot hold control characters. They were replaced by U+FFFD.")
    if not xml.counts["edge"]:
        log.warning("The graph has no edges. `storyline status` shows what is built.")
    return {"nodes": xml.counts["node"], "edges": xml.counts["edge"]}


def _elements(stage: Database, name: str) -> Elements:
    result = stage.connection.sql(sql_files()[name].text)
    attributes = {
        column: _TYPES.get(kind.id, "long")
        for column, kind in zip(result.columns, result.types, strict=True)
        if column not in ("id", "source", "target")
    }
    columns = result.columns
    return Elements(
        attributes, lambda: (dict(zip(columns, row, strict=True)) for row in result.iter_rows())
    )


class _Xml:
    def __init__(self, file: TextIO) -> None:
        self._write = file.write
        self._write('<?xml version="1.0" encoding="utf-8"?>\n')
        self.has_replaced = False
        self.counts: Counter[str] = Counter()
        self._quoted = lru_cache(maxsize=4096, typed=True)(
            lambda value: quoteattr(self._text(value))
        )

    @contextmanager
    def within(self, tag: str, /, **attributes: Any) -> Iterator[None]:
        self.counts[tag] += 1
        self._write(f"<{tag}{self._attributes(attributes)}>\n")
        yield
        self._write(f"</{tag}>\n")

    def leaf(self, tag: str, text: Any = None, /, **attributes: Any) -> None:
        content = "/" if text is None else f">{escape(self._text(text), _RETURN)}</{tag}"
        self._write(f"<{tag}{self._attributes(attributes)}{content}>\n")

    def _attributes(self, attributes: Row) -> str:
        return "".join([f" {name}={self._quoted(value)}" for name, value in attributes.items()])

    def _text(self, value: Any) -> str:
        text, replaced = _NOT_IN_XML.subn("\ufffd", str(value))
        self.has_replaced |= bool(replaced)
        return text


def _write_graphml(xml: _Xml, nodes: Elements, edges: Elements) -> None:
    """GraphML has no time, so a graph by time has parallel edges, one per time point."""

    def data(kind: str, elements: Elements, row: Row) -> None:
        for name in elements.attributes:
            if row[name] is not None:
                xml.leaf("data", row[name], key=f"{kind}_{name}")

    with xml.within("graphml", xmlns="http://graphml.graphdrawing.org/xmlns"):
        for kind, elements in (("node", nodes), ("edge", edges)):
            for name, type_ in elements.attributes.items():
                key = {"id": f"{kind}_{name}", "for": kind, "attr.name": name, "attr.type": type_}
                xml.leaf("key", **key)
        with xml.within("graph", edgedefault="directed"):
            for row in nodes.rows():
                with xml.within("node", id=row["id"]):
                    data("node", nodes, row)
            for row in edges.rows():
                with xml.within("edge", source=row["source"], target=row["target"]):
                    data("edge", edges, row)


def _write_gexf(xml: _Xml, nodes: Elements, edges: Elements) -> None:
    """Gephi merges parallel edges, so a graph by time has one edge per pair, with spells."""
    is_timed = "minute" in edges.attributes
    mode = "dynamic" if is_timed else "static"
    built_in = {"label", "minute", "last_minute"} | (set() if is_timed else {"weight"})

    def spell(row: Row) -> Row:
        return {"start": row["minute"], "end": row["last_minute"]} if "minute" in row else {}

    def values(elements: Elements, rows: list[Row]) -> None:
        with xml.within("attvalues"):
            for name in elements.attributes:
                for row in rows:
                    if name not in built_in and row[name] is not None:
                        xml.leaf("attvalue", **{"for": name}, value=row[name], **spell(row))

    with (
        xml.within("gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2"),
        xml.within("graph", defaultedgetype="directed", mode=mode, timeformat="double"),
    ):
        for kind, elements, own_mode in (("node", nodes, "static"), ("edge", edges, mode)):
            with xml.within("attributes", **{"class": kind}, mode=own_mode):
                for name, type_ in elements.attributes.items():
                    if name not in built_in:
                        xml.leaf("attribute", id=name, title=name, type=type_)
        with xml.within("nodes"):
            for row in nodes.rows():
                with xml.within("node", id=row["id"], label=row["label"]):
                    values(nodes, [row])
        with xml.within("edges"):
            pairs = groupby(edges.rows(), lambda row: (row["source"], row["target"]))
            for number, ((source, target), group) in enumerate(pairs):
                rows = list(group)
                weight = {} if is_timed else {"weight": rows[0]["weight"]}
                with xml.within("edge", id=number, source=source, target=target, **weight):
                    values(edges, rows)
                    if is_timed:
                        with xml.within("spells"):
                            for row in rows:
                                xml.leaf("spell", **spell(row))
