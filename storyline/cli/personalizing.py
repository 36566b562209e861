from typing import Annotated

from typer import Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, Threads, TopicName
from storyline.runtime.progress import log

commands = Typer()

ForUser = Annotated[
    str | None, Option("--for-user", metavar="USER", help="Favour this user and their friends.")
]
Month = Annotated[
    str | None, Option("--month", metavar="MONTH", help="Favour this time of year: 7, or July.")
]
Near = Annotated[
    str | None, Option("--near", metavar="LAT,LON", help="Favour outings that pass this point.")
]


@commands.command()
def personalize(
    path: DatabasePath,
    topic: TopicName = None,
    for_user: ForUser = None,
    month: Month = None,
    near: Near = None,
    remove: Annotated[bool, Option("--remove", help="Delete that graph instead.")] = False,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Store a graph weighted for a user's friends, a month or a place."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        edges = database.personalize(
            topic, for_user=for_user, month=month, near=near, remove=remove
        )
    if remove:
        log.info("Removed the graph.")
    else:
        log.info("Stored %s edges in personal_edges. Builds keep them current.", f"{len(edges):,}")
