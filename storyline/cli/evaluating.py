from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline import connect
from storyline.cli.options import (
    Assignments,
    DatabasePath,
    MemoryLimit,
    OutputFormat,
    Threads,
    TopicName,
    pairs,
)
from storyline.cli.output import Format, print_frame
from storyline.evaluation.tasks import TASKS

commands = Typer()


@commands.command()
def evaluate(
    path: DatabasePath,
    task: Annotated[str, Argument(metavar="TASK", help=f"One of {', '.join(TASKS)}.")],
    topic: TopicName = None,
    truth: Annotated[
        Path | None,
        Option(metavar="FILE", help="True labels for segments; chosen photos for summaries."),
    ] = None,
    truth_column: Annotated[
        str | None,
        Option(metavar="COLUMN", help="The column of that file with the label, or the chooser."),
    ] = None,
    folds: Annotated[
        int, Option(help="Folds of users. 1 is a single split that holds out a fifth.")
    ] = 5,
    personalized: Annotated[
        bool,
        Option("--personalized", help="Also score with each test stream's user and month."),
    ] = False,
    settings: Assignments = None,
    format: OutputFormat = Format.TABLE,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Score a task beside its baselines; print the scores and store them in `evaluations`."""
    with connect(path, threads=threads, memory_limit=memory_limit) as database:
        scores = database.evaluate(
            task,
            topic,
            truth=truth,
            truth_column=truth_column,
            folds=folds,
            personalized=personalized,
            settings=pairs("--set", settings),
        )
    print_frame(scores, format)
