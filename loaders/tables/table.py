"""A table of text, whatever it is saved as."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import polars as pl

from storyline.loaders.records import Rejection
from storyline.loaders.tables.names import known_names, plain_name
from storyline.loaders.values.text import NO_NUMBER, NO_VALUE

BATCH_ROWS = 100_000
SAMPLE_ROWS = 1000
HEADER_ROWS = 50
"""How far down the header may be, below titles and notes."""
_BLANKS = frozenset([*NO_VALUE, *NO_NUMBER])

Cells = Sequence[str | None]
Rows = Iterator[pl.DataFrame | Rejection]


@dataclass(frozen=True)
class Table:
    header: list[str]
    read: Callable[[Sequence[int], int], Rows]
    """Given column numbers, yields frames of `place` and those columns, named by number.

    The second argument is how many cells a row must have; later ones may be left off.
    """

    sample: Sequence[Cells]
    """The first rows, by whose values the columns are told apart."""

    sheet: str | None = None
    list_columns: Collection[int] = ()
    """Columns that held lists, which are now text with one item a line."""

    def values(self, index: int) -> list[str]:
        """A column of the sample, trimmed, and empty where there is no value."""
        cells = [(row[index] or "").strip() if index < len(row) else "" for row in self.sample]
        return ["" if cell in _BLANKS else cell for cell in cells]


def header_score(cells: Cells, named: Collection[str]) -> tuple[int, int]:
    """The higher, the likelier that a row is the header: known or `named` names, then width."""
    names = set(map(plain_name, cells)) - {""}
    hits = len(names.intersection(named)) + known_names(
        cell for cell in cells if plain_name(cell) not in named
    )
    return (hits, len(names)) if hits > 1 else (0, min(len(names), 3))


def find_header(rows: Sequence[Cells], named: Collection[str]) -> int:
    if header_score(rows[0], named)[0] > 3:
        return 0
    return max(range(len(rows)), key=lambda index: header_score(rows[index], named))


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
