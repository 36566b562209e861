"""How a text table quotes its cells."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from storyline.database.sqlfiles import sql_files
from storyline.loaders.values.text import NO_VALUE


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str | None = '"'
    escape: str | None = None
    is_spaced: bool = False
    """A space follows each separator, so quotes do not start their fields."""

    quotes_text: bool = False
    """All text is quoted, as R and databases write it, so a bare NA or NULL is no value."""

    marks_gaps: bool = False
    """NA stands among numbers, so it is no value among text either."""

    @property
    def no_values(self) -> list[str]:
        return ["", *NO_VALUE] if self.quotes_text else ["", r"\N", *["NA"] * self.marks_gaps]


def dialect_of(lines: list[str], sample: str, separator: str, width: int) -> Dialect:
    """`lines` are the header and the first rows; `sample` is a longer start of the file."""
    gap = re.escape(separator)
    header, rows = lines[0].strip(), [line for line in lines[1:] if line.strip()]
    is_spaced = header.count(f"{separator} ") >= width - 1 > 0
    quotes_text = bool(re.fullmatch(rf'"[^"]*"({gap}"[^"]*")*', header))
    # A script that joins cells with separators leaves a quote that starts a title as it is.
    may_be_joined = (
        '"' not in header
        and all(row.count(separator) == width - 1 for row in rows)
        and not _are_quoted_well(rows, separator, width)
    )
    is_uneven = '"' not in sample and any(row.count(separator) >= width for row in rows)
    has_escapes = '\\"' in sample or (is_uneven and f"\\{separator}" in sample)
    may_have_apostrophes = header.startswith("'") or (is_uneven and f"{separator}'" in sample)
    quote, escape = '"', ""
    if not is_spaced and (may_be_joined or has_escapes or may_have_apostrophes):
        quote, escape = _sniffed(sample[sample.index(lines[0]) :], separator)
    return Dialect(
        separator,
        quote="'"
        if may_have_apostrophes and quote == "'"
        else None
        if may_be_joined and quote != '"'
        else '"',
        escape="\\" if has_escapes and (escape == "\\" or is_uneven) else None,
        is_spaced=is_spaced,
        quotes_text=quotes_text,
    )


def _are_quoted_well(rows: list[str], separator: str, width: int) -> bool:
    with suppress(csv.Error):
        return all(len(row) == width for row in csv.reader(rows, delimiter=separator, strict=True))
    return False


def _sniffed(text: str, separator: str) -> tuple[str, str]:
    """The quote and the escape, as DuckDB's reader finds them."""
    with TemporaryDirectory(prefix="storyline-") as folder, duckdb.connect() as sniffer:
        (path := Path(folder, "sample.csv")).write_text(re.sub(r"\r\n?", "\n", text), "utf-8")
        parameters = {"path": str(path), "separator": separator}
        try:
            return sniffer.execute(sql_files()["csv_dialect"].text, parameters).fetchall()[0]
        except duckdb.InvalidInputException:
            return '"', ""
