from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, Threads, TopicName
from storyline.runtime.progress import log

commands = Typer()


@commands.command()
def report(
    path: DatabasePath,
    page: Annotated[Path, Argument(metavar="OUT.html", help="The page to write.")],
    topic: TopicName = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Write a topic's results as one self-contained page."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        written = database.report(page, topic)
    log.info("Wrote %s (%.1f MB).", written, written.stat().st_size / 1e6)
