from typing import Annotated

from typer import Option, Typer

commands = Typer()

ForUser = Annotated[
    str | None, Option("--for-user", metavar="USER", help="Favour this user and their friends.")
]
Month = Annotated[
    str | None, Option("--month", metavar="MONTH", help="Favour this time of year: 7, or July.")
]
Near = Annotated[
    str | None, Option("--near", metavar="LAT,LON", help="Favour outings that pass this point.")
]
