from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads, TopicName
from storyline.cli.output import Format, print_frame
from storyline.cli.personalizing import ForUser, Month, Near
from storyline.cli.reading import with_reading_options

commands = Typer()


@commands.command()
@with_reading_options
def predict(
    path: DatabasePath,
    source: Annotated[
        Path | None,
        Argument(metavar="[SOURCE]", help="Streams. A gap is a row with only a user and a time."),
    ] = None,
    topic: TopicName = None,
    album: Annotated[
        str | None, Option(metavar="ID", help="A stored album, in place of a SOURCE.")
    ] = None,
    top: Annotated[int, Option(metavar="K", help="Different suggestions per gap.")] = 1,
    next_photos: Annotated[
        int | None,
        Option("--next", metavar="N", help="Add N gaps after each stream. 1 with --album."),
    ] = None,
    descriptor: Annotated[
        str | None, Option(metavar="NAME", help="Whose codewords to name, such as text.")
    ] = None,
    no_revisits: Annotated[
        bool, Option("--no-revisits", help="Plan a route: a new codeword in every gap.")
    ] = False,
    for_user: ForUser = None,
    month: Month = None,
    near: Near = None,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
    **reading: Any,
) -> None:
    """Suggest next and missing photos for unseen streams."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        suggestions = database.predict(
            source,
            topic,
            album=album,
            top=top,
            next_photos=next_photos,
            descriptor=descriptor,
            revisits=not no_revisits,
            for_user=for_user,
            month=month,
            near=near,
            **reading,
        )
    print_frame(suggestions, format)
