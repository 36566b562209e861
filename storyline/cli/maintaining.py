from typing import Annotated, Literal

from typer import Argument, Option, Typer

from storyline import StorylineError, connect
from storyline.cli.options import DatabasePath, MemoryLimit, OutputFormat, Threads, TopicName
from storyline.cli.output import Format, print_frame
from storyline.runtime.progress import log

commands = Typer()


@commands.command()
def status(
    path: DatabasePath,
    topic: Annotated[str | None, Option(help="Only this topic.")] = None,
    format: OutputFormat = Format.TABLE,
    memory_limit: MemoryLimit = None,
) -> None:
    """Show what is loaded, built and stale."""
    with connect(path, memory_limit=memory_limit) as database:
        topics = database.status(topic)
    if format is not Format.TABLE:
        return print_frame(topics, format)
    # Long text would squeeze the counts off a terminal, so it follows the table.
    notes = ["settings", "stale_steps", "skipped", "unused_edits"]
    print_frame(topics.drop(notes, strict=False))
    for row in topics.iter_rows(named=True):
        for note in filter(row.get, notes):
            print(f"{row['topic']}, {note.replace('_', ' ')}: {row[note]}")
    return None


@commands.command()
def check(
    path: DatabasePath,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Run the audits, and show those that fail."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        audits = database.check()
    failed = audits.filter(audits["violations"] > 0)
    if format is not Format.TABLE or not failed.is_empty():
        print_frame(failed, format)
    if not failed.is_empty():
        raise StorylineError(
            f"{len(failed)} of {len(audits)} audits fail. `storyline build --refit` mends "
            "derived tables."
        )
    log.info("All %d audits pass.", len(audits))


@commands.command()
def rename(
    path: DatabasePath,
    kind: Annotated[Literal["codeword", "event"], Argument(help="What to rename.")],
    old: Annotated[str, Argument(help="Its present name, or its id.")],
    new: Annotated[str, Argument(help='Its new name. "" restores the fitted one.')],
    topic: TopicName = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Name a codeword or an event. The name survives rebuilds."""
    with connect(path, memory_limit=memory_limit) as database:
        database.rename(kind, old, new, topic)
    log.info("Renamed the %s %r.", kind, old)


@commands.command()
def merge(
    path: DatabasePath,
    kind: Annotated[Literal["codeword", "event"], Argument(help="What to merge.")],
    kept: Annotated[str, Argument(metavar="A", help="The one whose name and id stay.")],
    other: Annotated[str | None, Argument(metavar="[B]", help="The one that joins it.")] = None,
    undo: Annotated[bool, Option("--undo", help="Part what was merged into A.")] = False,
    topic: TopicName = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Join two codewords, or two events, and rebuild. The merge survives rebuilds."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        database.merge(kind, kept, other, topic, undo=undo)
    log.info(f"Parted {kept!r} again." if undo else f"Merged {other!r} into {kept!r}.")


@commands.command()
def forget(
    path: DatabasePath,
    user: Annotated[str | None, Option(help="A person's id or alias.")] = None,
    load: Annotated[int | None, Option(help="A load_id of the table loads.")] = None,
    topic: Annotated[str | None, Option(help="A topic.")] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Remove a person, a load or a topic, and what was learned from it."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        photos = database.forget(user=user, load=load, topic=topic)
    log.info("Removed %s photos and rewrote %s.", f"{photos:,}", path)
