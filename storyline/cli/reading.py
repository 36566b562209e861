"""The options that say how to read a SOURCE, for every command that takes one."""

from enum import StrEnum
from typing import Annotated, Any

from typer import Option

from storyline.cli.options import pairs


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


User = Annotated[
    str | None,
    Option("--user", metavar="NAME", help="The owner of whatever names none itself."),
]
UserFolders = Annotated[
    bool, Option("--user-folders", help="In a folder of images, each subfolder is one user.")
]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="OURS=THEIRS", help="Which of a table's columns holds a field."),
]
Dates = Annotated[
    DateOrder | None, Option("--dates", help="How to read 01/02/2024 if the table does not tell.")
]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="Of text files; detected by default.")
]
IncludePrivate = Annotated[
    bool, Option("--include-private", help="Also read photos marked private or restricted.")
]


def reading_options(
    user: str | None,
    user_folders: bool,
    columns: list[str] | None,
    dates: DateOrder | None,
    encoding: str | None,
) -> dict[str, Any]:
    """The options above, as keywords for `LoadOptions` or `Storyline.load`."""
    return {
        "user": user,
        "user_folders": user_folders,
        "columns": pairs("--column", columns),
        "dates": dates and dates.value,
        "encoding": encoding,
    }
