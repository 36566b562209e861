from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads, TopicName
from storyline.cli.output import Format, print_frame
from storyline.cli.reading import (
    Columns,
    Dates,
    Encoding,
    IncludePrivate,
    User,
    UserFolders,
    reading_options,
)

commands = Typer()

AlbumSource = Annotated[
    Path | None, Argument(metavar="[SOURCE]", help="Albums, in any form that `load` reads.")
]
StoredAlbum = Annotated[
    str | None, Option("--album", metavar="ID", help="A stored album, in place of a SOURCE.")
]


@commands.command()
def segment(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    user: User = None,
    user_folders: UserFolders = False,
    columns: Columns = None,
    dates: Dates = None,
    encoding: Encoding = None,
    include_private: IncludePrivate = False,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Split unseen albums into events."""
    reading = reading_options(user, user_folders, columns, dates, encoding)
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.segment(
            source, topic, album=album, include_private=include_private, **reading
        )
    print_frame(rows, format)


@commands.command()
def order(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    user: User = None,
    user_folders: UserFolders = False,
    columns: Columns = None,
    dates: Dates = None,
    encoding: Encoding = None,
    include_private: IncludePrivate = False,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Put each album's photos in story order, from their content alone."""
    reading = reading_options(user, user_folders, columns, dates, encoding)
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.order(
            source, topic, album=album, include_private=include_private, **reading
        )
    print_frame(rows, format)


@commands.command()
def summarize(
    path: DatabasePath,
    source: AlbumSource = None,
    topic: TopicName = None,
    album: StoredAlbum = None,
    photos: Annotated[int, Option(metavar="N", help="How many per album.")] = 7,
    user: User = None,
    user_folders: UserFolders = False,
    columns: Columns = None,
    dates: Dates = None,
    encoding: Encoding = None,
    include_private: IncludePrivate = False,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Pick a few photos per album. Works without a built topic too."""
    reading = reading_options(user, user_folders, columns, dates, encoding)
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        rows = database.summarize(
            source, topic, album=album, photos=photos, include_private=include_private, **reading
        )
    print_frame(rows, format)
