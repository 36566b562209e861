from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.exporting import MinUsers, Pseudonymize
from storyline.cli.options import DatabasePath, MemoryLimit, Threads, TopicName
from storyline.publishing.plots.kinds import PlotKind
from storyline.runtime.progress import log

commands = Typer()


@commands.command()
def report(
    path: DatabasePath,
    page: Annotated[Path, Argument(metavar="OUT.html", help="The page to write.")],
    topic: TopicName = None,
    pseudonymize: Pseudonymize = False,
    min_users: MinUsers = 1,
    tiles: Annotated[
        str | None,
        Option(
            metavar="URL",
            help="The tile address, with {z}, {x} and {y}, of the street map that a reader may "
            "switch on. OpenStreetMap's by default.",
        ),
    ] = None,
    tiles_credit: Annotated[
        str | None, Option(metavar="TEXT", help="The credit that those tiles require.")
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Write a topic's results as one self-contained page."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        written = database.report(
            page,
            topic,
            pseudonymize=pseudonymize,
            min_users=min_users,
            tiles=tiles,
            tiles_credit=tiles_credit,
        )
    log.info("Wrote %s (%.1f MB).", written, written.stat().st_size / 1e6)


@commands.command()
def plot(
    path: DatabasePath,
    picture: Annotated[Path, Argument(metavar="OUT.png|svg|pdf", help="The picture to write.")],
    kind: Annotated[PlotKind, Option(help="What to draw.")] = PlotKind.GRAPH,
    at: Annotated[
        str | None,
        Option(metavar="TIME", help="The graph or map of this time of day, such as 14:30."),
    ] = None,
    topic: TopicName = None,
    descriptor: Annotated[
        str | None, Option(help="Draw this descriptor's codewords, not the main one's.")
    ] = None,
    pseudonymize: Pseudonymize = False,
    min_users: MinUsers = 1,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Draw a figure for a slide."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        database.plot(
            picture,
            topic,
            kind=kind,
            at=at,
            descriptor=descriptor,
            pseudonymize=pseudonymize,
            min_users=min_users,
        )
    log.info("Wrote %s.", picture)
