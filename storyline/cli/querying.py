import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads
from storyline.cli.output import Format, print_result

commands = Typer()


@commands.command()
def sql(
    path: DatabasePath,
    query: Annotated[
        str, Argument(help="SQL, or a file of it. Left out or -, standard input.")
    ] = "-",
    write: Annotated[bool, Option("--write", help="Allow changes to the file.")] = False,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Run SQL, with the solver UDFs available."""
    if query == "-":
        query = sys.stdin.read()
    # Path.is_file raises on a query that is longer than a file name can be.
    elif os.path.isfile(query) or (query.endswith(".sql") and " " not in query):  # noqa: PTH113
        query = Path(query).read_text(encoding="utf-8-sig")
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        database.stream_sql(query, partial(print_result, format=format), write=write)
