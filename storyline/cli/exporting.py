from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, Threads
from storyline.publishing.exporting.options import ExportFormat
from storyline.runtime.progress import log

commands = Typer()

Pseudonymize = Annotated[
    bool,
    Option(
        "--pseudonymize",
        help="Replace ids, leave out text, links and pictures, and round times and positions.",
    ),
]
MinUsers = Annotated[
    int,
    Option("--min-users", metavar="N", min=1, help="Only what has at least N people behind it."),
]


@commands.command()
def export(
    path: DatabasePath,
    destination: Annotated[
        Path, Argument(metavar="DEST", help="A folder for parquet and csv, otherwise a file.")
    ],
    format: Annotated[
        ExportFormat | None, Option(help="By default that of DEST's suffix, or parquet.")
    ] = None,
    topic: Annotated[list[str] | None, Option(help="Only this topic. May be repeated.")] = None,
    table: Annotated[
        list[str] | None,
        Option(help="Only this table of the star schema, or this relation. May be repeated."),
    ] = None,
    query: Annotated[str | None, Option(metavar="SQL", help="Only this query's result.")] = None,
    pseudonymize: Pseudonymize = False,
    min_users: MinUsers = 1,
    ddl: Annotated[
        str | None,
        Option(metavar="DIALECT", help="Add schema.sql and load.sql, for postgres or mysql."),
    ] = None,
    by_time: Annotated[
        bool, Option("--by-time", help="The graph of each time of day, not of the whole day.")
    ] = False,
    events: Annotated[
        bool, Option("--events", help="The graph of events, not of codewords.")
    ] = False,
    descriptor: Annotated[
        str | None,
        Option(help="Tell graphs, the event log and comparisons in it, not in the main one."),
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Write a star schema or a snapshot for BI tools, a graph for Gephi, or a map for QGIS."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        written = database.export(
            destination,
            format=format,
            topic=topic,
            table=table,
            query=query,
            pseudonymize=pseudonymize,
            min_users=min_users,
            ddl=ddl,
            by_time=by_time,
            events=events,
            descriptor=descriptor,
        )
    counts = ", ".join(f"{name} ({rows:,})" for name, rows in written.iter_rows())
    if len(written) > 3:
        counts = f"{len(written)} tables, {written['rows'].sum():,} rows"
    log.info("Wrote %s%s: %s.", "the folder " * destination.is_dir(), destination, counts)
