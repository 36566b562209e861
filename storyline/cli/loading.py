from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads
from storyline.cli.output import Format, print_frame
from storyline.cli.reading import with_reading_options
from storyline.runtime.progress import log
lazy from storyline.loaders import PartialLoad

commands = Typer()


@commands.command()
@with_reading_options
def load(
    path: DatabasePath,
    sources: Annotated[
        list[Path], Argument(metavar="SOURCE...", help="Files, folders or archives.")
    ],
    topic: Annotated[
        str | None, Option(metavar="NAME", help="The topic that the photos go into.")
    ] = None,
    codeword: Annotated[
        str | None, Option(metavar="COLUMN", help="A column of categories to use as codewords.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="A column to store in photo_extras.")
    ] = None,
    match: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Only photos with these whole words. Repeats mean or."),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="TEXT", help="No photos with these whole words.")
    ] = None,
    bbox: Annotated[
        str | None, Option(metavar="WEST,SOUTH,EAST,NORTH", help="Only photos taken in this box.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="Only photos taken on or after this day.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="Only photos taken on or before this day.")
    ] = None,
    whole_streams: Annotated[
        bool, Option("--whole-streams", help="Keep the unmatched photos of a matching outing too.")
    ] = False,
    places: Annotated[
        bool, Option("--places", help="The sources list your own places: name, lat, lon, radius.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the summary and write nothing.")
    ] = False,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
    **reading: Any,
) -> None:
    """Add dumps to a database, which is created if need be."""
    database = connect(path, threads=threads, memory_limit=memory_limit)
    with _printing_summary(format):
        summary = database.load(
            *sources,
            topic=topic,
            codeword=codeword,
            keep=keep or (),
            match=match or (),
            exclude=exclude or (),
            bbox=bbox,
            since=since,
            until=until,
            whole_streams=whole_streams,
            places=places,
            dry_run=dry_run,
            **reading,
        )
    print_frame(summary, format)
    if dry_run:
        log.info("This was a dry run: nothing was written.")


@commands.command()
def fetch_images(
    path: DatabasePath,
    topic: Annotated[str | None, Option(help="Only this topic.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="HOST[:PORT]", help="A host besides Flickr's to contact.")
    ] = None,
    limit: Annotated[int | None, Option(min=0, help="Fetch at most this many.")] = None,
    parallel: Annotated[int, Option(min=1, max=32, help="Downloads at a time.")] = 4,
    rate: Annotated[float, Option(help="Most requests a second.")] = 10,
    max_megabytes: Annotated[float, Option(help="Give up on a larger picture.")] = 20,
    retry_dead: Annotated[
        bool, Option("--retry-dead", help="Try the links again that were found dead.")
    ] = False,
    format: OutputFormat = Format.TABLE,
) -> None:
    """Download the pictures that a dump only names by URL."""
    with _printing_summary(format):
        summary = connect(path).fetch_images(
            topic,
            allow_hosts=allow_host or (),
            limit=limit,
            parallel=parallel,
            rate=rate,
            max_megabytes=max_megabytes,
            retry_dead=retry_dead,
        )
    print_frame(summary, format)


@contextmanager
def _printing_summary(format: Format) -> Iterator[None]:
    """What did get done is shown before the error."""
    try:
        yield
    except PartialLoad as partial:
        print_frame(partial.summary, format)
        raise
