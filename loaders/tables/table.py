"""A table of text, whatever it is saved as."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from unicodedata import normalize

import polars as pl

from storyline.loaders.records import Rejection

BATCH_ROWS = 100_000
HEADER_ROWS = 50
"""How far down the header may be, below titles and notes."""

Cells = Sequence[str | None]
Rows = Iterator[pl.DataFrame | Rejection]


@dataclass(frozen=True)
class Table:
    header: list[str]
    read: Callable[[Sequence[int], int], Rows]
    """Given column numbers, yields frames of `place` and those columns, named by number.

    The second argument is how many cells a row must have; later ones may be left off.
    """

    sheet: str | None = None
    list_columns: Collection[int] = ()
    """Columns that held lists, which are now text with one item a line."""


def plain_name(name: str | None) -> str:
    """A column's name without its case, spacing, punctuation and unit."""
    bare = re.sub(r"(?<=\w)\s*[(\[].*[)\]]\s*$", "", normalize("NFKC", name or ""))
    return re.sub(r"[\W_]+", "", bare.casefold())


def header_score(cells: Cells, known: Collection[str]) -> tuple[int, int]:
    """The higher, the likelier that a row is the header: known names, then width."""
    names = set(map(plain_name, cells)) - {""}
    hits = len(names.intersection(known))
    return (hits, len(names)) if hits > 1 else (0, min(len(names), 3))


def find_header(rows: Sequence[Cells], known: Collection[str]) -> int:
    return max(range(len(rows)), key=lambda index: header_score(rows[index], known))


def frames_of(rows: Iterable[tuple[int, Cells] | Rejection], wanted: Sequence[int]) -> Rows:
    """Batches from numbered rows whose cells are those of `wanted`."""
    remaining = iter(rows)
    while chunk := list(islice(remaining, BATCH_ROWS)):
        yield from (row for row in chunk if isinstance(row, Rejection))
        if good := [(row[0], *row[1]) for row in chunk if not isinstance(row, Rejection)]:
            schema = {"place": pl.Int64, **dict.fromkeys(map(str, wanted), pl.String)}
            yield pl.DataFrame(good, schema=schema, orient="row")


def named_rows(table: Table, fields: Mapping[str, int], required: Collection[str]) -> Rows:
    """Batches with these fields as columns, without blank rows and repeats of the header."""
    least = 1 + max((fields[field] for field in required if field in fields), default=0)
    key, key_index = next(iter(fields.items()))
    for rows in table.read(sorted(set(fields.values())), least):
        if isinstance(rows, Rejection):
            yield rows
            continue
        rows = pl.DataFrame([rows["place"], *(rows[str(i)].alias(f) for f, i in fields.items())])
        keys = rows[key].str.strip_chars().fill_null("")
        if keys.is_in(["", table.header[key_index].strip()]).any():
            cells = {field: pl.col(field).str.strip_chars().fill_null("") for field in fields}
            is_blank = pl.all_horizontal(cell == "" for cell in cells.values())
            is_header = pl.all_horizontal(
                cell == table.header[fields[field]].strip() for field, cell in cells.items()
            )
            rows = rows.filter(~is_blank & ~is_header)
        if len(rows):
            yield rows
