"""The command line: a thin layer on `storyline.connect`, and the one error boundary."""

import gc
import logging
import sys
from io import TextIOWrapper
from typing import Annotated
lazy from importlib.metadata import version

import duckdb
from typer import Exit, Option, Typer

from storyline.cli import (
    albums,
    building,
    demo,
    evaluating,
    exporting,
    loading,
    maintaining,
    personalizing,
    pictures,
    querying,
    recommending,
    reporting,
)
from storyline.database.interrupts import interrupt_queries_on_ctrl_c
from storyline.errors import StorylineError, first_paragraph
from storyline.runtime.progress import log

app = Typer(
    help="Storyline graphs and event structure from photo collections, in one DuckDB file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (
    demo,
    loading,
    pictures,
    building,
    querying,
    recommending,
    personalizing,
    albums,
    evaluating,
    exporting,
    reporting,
    maintaining,
):
    app.add_typer(group.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"storyline {version('storyline')} (DuckDB {duckdb.__version__})")
        raise Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar redirects it, to keep messages above itself.
        print(record.getMessage(), file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    handler = _StandardError()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        app(arguments, prog_name="storyline")
    except duckdb.OutOfMemoryException:
        log.error(
            "Error: Out of memory, or of disk to spill to. "
            "Raise --memory-limit, lower --threads, or free some space."
        )
        sys.exit(1)
    except (StorylineError, duckdb.Error, OSError, UnicodeError, MemoryError) as error:
        log.error("Error: %s", first_paragraph(error))
        sys.exit(1)
    finally:
        log.removeHandler(handler)


def run() -> None:
    """`main` as a process of its own."""
    # The libraries create a million objects that live until exit. Searching them for cycles
    # again and again, and once more at the end, would take a fifth of a short command.
    gc.set_threshold(100_000)
    interrupt_queries_on_ctrl_c()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        main()
    finally:
        gc.freeze()
