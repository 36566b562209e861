"""What to export, and in which form."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from storyline.errors import StorylineError, unknown
from storyline.publishing.exporting.sharing import Sharing


class ExportFormat(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    XLSX = "xlsx"
    DUCKDB = "duckdb"
    GEXF = "gexf"
    GRAPHML = "graphml"


GRAPH_FORMATS = (ExportFormat.GEXF, ExportFormat.GRAPHML)
FOLDER_FORMATS = (ExportFormat.PARQUET, ExportFormat.CSV)
OTHER_SUFFIXES = (".db", ".html", ".json", ".jsonl", ".sql", ".sqlite", ".tsv", ".xls", ".zip")
"""Whoever names one of these does not expect a folder of Parquet files."""


def choose_format(name: str | None, destination: Path) -> ExportFormat:
    """The named format, else the one of the destination's suffix, else Parquet."""
    formats = {each.value: each for each in ExportFormat}
    implied = formats.get(destination.suffix.lower().removeprefix("."))
    if name is None and destination.suffix.lower() in OTHER_SUFFIXES:
        raise StorylineError(
            f"There is no export to {destination.suffix} files. Name a folder, or a file that "
            f"ends in one of {', '.join(f'.{each}' for each in formats)}."
        )
    if name is None:
        return implied or ExportFormat.PARQUET
    if name not in formats:
        raise unknown("format", name, formats)
    if implied not in (None, name):
        raise StorylineError(f"{destination.name} is no name for --format {name}. Change one.")
    return formats[name]


@dataclass(frozen=True)
class ExportOptions:
    destination: Path
    format: ExportFormat
    topics: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    query: str | None = None
    sharing: Sharing = field(default_factory=Sharing)
    ddl: str | None = None
    by_time: bool = False
    events: bool = False

    def __post_init__(self) -> None:
        is_graph = self.format in GRAPH_FORMATS
        conflicts = {
            "--table and --query select tables. For a graph, use --topic, --by-time or --events.": (
                is_graph and self.is_narrowed
            ),
            "--by-time and --events choose a graph. Add --format gexf or graphml.": (
                not is_graph and (self.by_time or self.events)
            ),
            "Events have no time of day. Leave out --by-time or --events.": (
                self.by_time and self.events
            ),
            "--ddl adds a file to a folder of CSV or Parquet files. Name a folder.": (
                self.ddl is not None and not self.is_folder
            ),
        }
        for message, applies in conflicts.items():
            if applies:
                raise StorylineError(message)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.tables) or self.query is not None

    @property
    def graph_files(self) -> tuple[str, str]:
        """The SQL files of the nodes and of the edges."""
        if self.events:
            return "event_graph_nodes", "event_graph_edges"
        return "graph_nodes", "timed_graph_edges" if self.by_time else "graph_edges"

    @property
    def is_folder(self) -> bool:
        """CSV and Parquet make a folder, unless one table goes to a name with their suffix."""
        is_one_table = len(self.tables) + (self.query is not None) == 1
        has_suffix = self.destination.suffix.lower() == f".{self.format}"
        return self.format in FOLDER_FORMATS and not (is_one_table and has_suffix)

    @property
    def has_dictionary(self) -> bool:
        """Nothing is known of a query's columns, and a lone CSV or Parquet file has no room."""
        is_query_alone = self.query is not None and not self.tables
        return not is_query_alone and (self.is_folder or self.format not in FOLDER_FORMATS)
