import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from storyline.cli.output import print_frame
from storyline.database.sqlfiles import sql_files
lazy from storyline.demo.stories import SEASIDE
lazy from storyline.demo.walkthrough import run_demo

commands = Typer()

QUERIES = (
    "FROM what_follows('seaside', 'beach', TIME '19:00')",
    "FROM typical_story('seaside')",
    "SELECT source, target, probability FROM event_order ORDER BY count DESC LIMIT 10",
)


@commands.command()
def demo(
    folder: Annotated[Path, Argument(metavar="[DIR]", help="Where to put the files.")] = Path(
        "storyline-demo"
    ),
    photos: Annotated[int, Option(min=100, help="How many photos to generate.")] = 1500,
) -> None:
    """Generate a synthetic dump with a known story, build it, and show what was found."""
    with run_demo(folder, photos) as database:
        print("\nWhat follows what, recovered from synthetic seaside outings:\n")
        print_frame(database.sql(sql_files()["demo_story"].text))
        moves = database.sql(sql_files()["demo_moves"].text).rows()
        planted = len(SEASIDE.edges & set(moves))
        print(f"\n{planted} of the {len(SEASIDE.edges)} planted moves are found, ", end="")
        print(f"and {len(moves) - planted} that were not planted.")
        print("\nEvents, in their usual order:\n")
        print_frame(database.sql(sql_files()["demo_events"].text))
    program, path = _program(), shlex.quote(str(database.path))
    print("\nThree queries to try:\n")
    for query in QUERIES:
        print(f'  {program} sql {path} "{query}"')
    print(f"\nAnd a page to look at:\n\n  {program} report {path} report.html")
    town = shlex.quote(str(folder / "town.csv"))
    print("\nThen a raw dump of an invented town, whose places it has to find and name:\n")
    print(f"  {program} load town.duckdb {town}\n  {program} build town.duckdb")
    print(f"  {program} report town.duckdb town.html")
    print("\nThe tutorial in the manual explains those steps.")


def _program() -> str:
    """How to call this program again: `make demo` does not put it on the path."""
    return "storyline" if shutil.which("storyline") else shlex.quote(sys.argv[0])
