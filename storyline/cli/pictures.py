from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads
from storyline.cli.output import Format, print_frame
from storyline.runtime.progress import log

commands = Typer()


@commands.command()
def train_scenes(
    path: DatabasePath,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Holds a folder per scene.")],
    image_model: Annotated[
        str,
        Option(metavar="NAME", help="Train on this model's embeddings instead of SIFT and HOG."),
    ] = "",
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
) -> None:
    """Train the scene classifier, whose classes become codewords and labels."""
    with connect(path, threads=threads) as database:
        classes = database.train_scenes(folder, image_model=image_model)
    print_frame(classes, format)
    log.info("Trained %d scenes. Run `storyline build` to apply them.", len(classes))


@commands.command()
def load_vectors(
    path: DatabasePath,
    source: Annotated[
        Path, Argument(metavar="FILE", help="Parquet with photo_id and a column of lists.")
    ],
    name: Annotated[str, Option(help="What to call the descriptor.")] = "own",
    column: Annotated[str | None, Option(help="The column of vectors, if there are two.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Drop the vectors already stored under this name.")
    ] = False,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Add your own vectors of loaded photos as a descriptor."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        loaded = database.load_vectors(source, name=name, column=column, replace=replace)
    _name, photos, unknown, empty = loaded.row(0)
    if unknown:
        log.warning("Left out the vectors of %s photos that are not loaded.", f"{unknown:,}")
    if empty:
        log.warning("Left out %s rows without a vector.", f"{empty:,}")
    log.info("Stored %r for %s photos. Run `storyline build` to use it.", name, f"{photos:,}")
