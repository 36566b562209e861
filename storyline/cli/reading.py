"""The options that say how to read a SOURCE, for every command that takes one."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Option

from storyline.cli.options import pairs


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def _keywords(
    *,
    user: Annotated[
        str | None, Option(metavar="NAME", help="The owner of whatever names none itself.")
    ] = None,
    user_folders: Annotated[
        bool, Option("--user-folders", help="In a folder of images, each subfolder is one user.")
    ] = False,
    column: Annotated[
        list[str] | None,
        Option(metavar="OURS=THEIRS", help="Which of a table's columns holds a field."),
    ] = None,
    dates: Annotated[
        DateOrder | None, Option(help="How to read 01/02/2024 if the table does not tell.")
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="Of text files; detected by default.")
    ] = None,
    include_private: Annotated[
        bool, Option("--include-private", help="Also read photos marked private or restricted.")
    ] = False,
) -> dict[str, Any]:
    return {
        "user": user,
        "user_folders": user_folders,
        "columns": pairs("--column", column),
        "dates": dates and dates.value,
        "encoding": encoding,
        "include_private": include_private,
    }


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options above in place of its `**reading`, which receives them."""
    options = signature(_keywords).parameters

    @wraps(command)
    def reading_command(**given: Any) -> None:
        reading = _keywords(**{name: given.pop(name) for name in options})
        command(**given, **reading)

    *own, _reading = signature(command).parameters.values()
    reading_command.__signature__ = Signature([*own, *options.values()])  # type: ignore[attr-defined]
    return reading_command
