from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads, TopicName
from storyline.cli.output import Format, print_frame
from storyline.cli.reading import with_reading_options

commands = Typer()

AlbumSource = Annotated[
    Path | None, Argument(metavar="[SOURCE]", help="Albums, in any form that `load` reads.")
]
StoredAlbum = Annotated[
    str | None, Option("--album", metavar="ID", help="A stored album, in place of a SOURCE.")
]


@commands.command()
@with_reading_options
def segment(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
    **reading: Any,
) -> None:
    """Split unseen albums into events."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.segment(source, topic, album=album, **reading)
    print_frame(rows, format)


@commands.command()
@with_reading_options
def order(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
    **reading: Any,
) -> None:
    """Put each album's photos in story order, from their content alone."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.order(source, topic, album=album, **reading)
    print_frame(rows, format)


@commands.command()
@with_reading_options
def summarize(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    photos: Annotated[int, Option(metavar="N", help="How many per album.")] = 7,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
    **reading: Any,
) -> None:
    """Pick a few photos per album. Works without a built topic too."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.summarize(source, topic, album=album, photos=photos, **reading)
    print_frame(rows, format)
