"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from storyline.cli.output import Format
from storyline.errors import StorylineError
from storyline.runtime.resources import Resources


def _limit_threads(context: Context, threads: int | None) -> int | None:
    # Polars reads its thread count once, on import, which comes before any database opens.
    context.with_resource(Resources(threads).limiting_libraries())
    return threads


DatabasePath = Annotated[Path, Argument(metavar="DB", help="The DuckDB file.")]
TopicName = Annotated[
    str | None, Option("--topic", help="The topic. May be left out when there is one.")
]
OutputFormat = Annotated[Format, Option("--format", help="How to print the rows.")]
Threads = Annotated[
    int | None,
    Option("--threads", min=1, callback=_limit_threads, help="Cores to use; all by default."),
]
MemoryLimit = Annotated[
    str | None,
    Option("--memory-limit", help="Memory for the process, such as 2GB; the rest spills to disk."),
]
Assignments = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="A setting. KEY= restores its default."),
]


def pairs(option: str, given: list[str] | None) -> dict[str, str]:
    """The values of a repeated KEY=VALUE option."""
    for text in given or ():
        if "=" not in text:
            raise StorylineError(f"{option} takes NAME=VALUE, not {text!r}.")
    return {key.strip(): value.strip() for key, value in (t.split("=", 1) for t in given or ())}
