"""What to export, and in which form."""

import re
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
    GEOJSON = "geojson"


GRAPH_FORMATS = (ExportFormat.GEXF, ExportFormat.GRAPHML)
FOLDER_FORMATS = (ExportFormat.PARQUET, ExportFormat.CSV)
_GENERAL_SUFFIXES = {
    ExportFormat.DUCKDB: (".db", ".ddb"),
    ExportFormat.GEOJSON: (".json",),
    ExportFormat.GEXF: (".xml",),
    ExportFormat.GRAPHML: (".xml",),
}
"""They do not choose the format, but are true of it."""


def _suffix(path: Path) -> str:
    """Empty for a folder that exists, and for the end of a date or version, such as 2024.05."""
    is_suffix = re.fullmatch(r"\.\d?[a-z][a-z0-9]*", path.suffix.lower()) and not path.is_dir()
    return path.suffix.lower() if is_suffix else ""


def choose_format(name: str | None, destination: Path) -> ExportFormat:
    """The named format, else the one of the destination's suffix, else Parquet."""
    formats, suffix = {each.value: each for each in ExportFormat}, _suffix(destination)
    if name is not None and name not in formats:
        raise unknown("format", name, formats)
    chosen = formats.get(name or destination.suffix.lower()[1:], ExportFormat.PARQUET)
    if suffix in ("", f".{chosen}", *_GENERAL_SUFFIXES.get(chosen, ())):
        return chosen
    if name is not None:
        raise StorylineError(f"{destination.name} is no name for --format {name}. Change one.")
    raise StorylineError(
        f"There is no export to {suffix} files. Name a folder, or a file that ends in one of "
        f"{', '.join(f'.{each}' for each in formats)}."
    )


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
    descriptor: str | None = None

    def __post_init__(self) -> None:
        is_graph = self.format in GRAPH_FORMATS
        conflicts = {
            "--table and --query select tables. For a graph or a map, use --topic.": (
                (is_graph or self.format is ExportFormat.GEOJSON) and self.is_narrowed
            ),
            "--by-time and --events choose a graph. Add --format gexf or graphml.": (
                not is_graph and (self.by_time or self.events)
            ),
            "Events have no time of day. Leave out --by-time or --events.": (
                self.by_time and self.events
            ),
            "Events have no descriptor. Leave out --descriptor or --events.": (
                self.events and self.descriptor is not None
            ),
            f"A .{self.format} file holds one table. Choose it with --table, or name a folder.": (
                self.is_folder and bool(_suffix(self.destination))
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
        if self.format is ExportFormat.GEOJSON:
            return "map_places", "map_flows"
        if self.events:
            return "event_graph_nodes", "event_graph_edges"
        return "graph_nodes", "timed_graph_edges" if self.by_time else "graph_edges"

    @property
    def is_folder(self) -> bool:
        """CSV and Parquet make a folder, unless one table goes to a name with their suffix."""
        is_one_table = len(self.tables) + (self.query is not None) == 1
        return self.format in FOLDER_FORMATS and not (is_one_table and _suffix(self.destination))

    @property
    def has_dictionary(self) -> bool:
        """Nothing is known of a query's columns, and a lone CSV or Parquet file has no room."""
        is_query_alone = self.query is not None and not self.tables
        return not is_query_alone and (self.is_folder or self.format not in FOLDER_FORMATS)
