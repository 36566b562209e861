from typing import Annotated

from typer import Option, Typer

from storyline import connect
from storyline.cli.options import Assignments, DatabasePath, MemoryLimit, Threads, pairs
from storyline.runtime.progress import log

commands = Typer()


@commands.command()
def build(
    path: DatabasePath,
    topic: Annotated[str | None, Option(help="Only this topic.")] = None,
    settings: Assignments = None,
    refit: Annotated[bool, Option("--refit", help="Fit the models again.")] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler to run the heavy jobs.")
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Bring everything derived up to date."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        runs = database.build(
            topic, settings=pairs("--set", settings), refit=refit, scheduler=scheduler
        )
    for (name,), steps in runs.group_by("topic", maintain_order=True):
        log.info("Built %s: %d steps in %.1f s.", name, len(steps), steps["seconds"].sum())
    if runs.is_empty():
        log.info("Everything is up to date.")
