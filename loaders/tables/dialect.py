"""How a text table quotes its cells."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass, replace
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
    usual = Dialect(separator, is_spaced=is_spaced, quotes_text=quotes_text)
    is_usual = _are_quoted_well(rows, separator, width) and '\\"' not in sample
    if is_spaced or (is_usual and not header.startswith("'")):
        return usual
    quote, escape = _sniffed(sample[sample.index(lines[0]) :], separator)
    # The sniffer also names a quote or none where the sample is merely silent or has a bad row.
    is_even = all(row.count(separator) == width - 1 for row in rows)
    if quote == "'" and '"' not in sample:
        return replace(usual, quote="'")
    if quote != '"' and is_even and '"' not in header:
        # A script that joins cells with separators leaves a quote that starts a title as it is.
        return replace(usual, quote=None)
    if '"' in sample:
        has_escapes = escape == "\\" and '\\"' in sample
    else:
        has_escapes = f"\\{separator}" in sample
    return replace(usual, escape="\\" if has_escapes else None)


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
