"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO
lazy from _csv import Reader

import polars as pl
import pyarrow as pa
from pyarrow import csv as arrow_csv

from storyline.loaders.files.damage import wrong_encoding
from storyline.loaders.files.entries import Entry
from storyline.loaders.records import Refusal, Rejection
from storyline.loaders.tables.dialect import Dialect, dialect_of
from storyline.loaders.tables.fits import are_numbers
from storyline.loaders.tables.table import (
    HEADER_ROWS,
    SAMPLE_ROWS,
    Cells,
    Rows,
    Table,
    find_header,
    frames_of,
    header_score,
)

MOST_ROW_BYTES = 4 << 20
BLOCKS_PER_BATCH = 8
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Delimited:
    entry: Entry
    encoding: str
    dialect: Dialect
    width: int
    skipped_rows: int = 0
    skipped_lines: int = 0

    def read(self, wanted: Sequence[int], least: int) -> Rows:
        read = self._read_spaced if self.dialect.is_spaced else self._read
        for each in read(wanted, least):
            yield from (each,) if isinstance(each, Rejection) else self._without_runaways(each)

    def _read(self, wanted: Sequence[int], least: int) -> Rows:
        odd: dict[int, str] = {}

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            odd[row.number - self.skipped_lines + self.skipped_rows] = row.text
            return "skip"

        start = self.skipped_rows + 1
        for frame in self._blocks(wanted, set_aside):
            skipped = list(odd)
            places = pl.int_range(start, start + len(frame) + len(skipped), eager=True)
            if skipped:
                places = places.filter(~places.is_in(skipped)).head(len(frame))
            if len(frame):
                start = places[-1] + 1
                yield frame.with_columns(place=places)
            yield from self._refit({n: odd.pop(n) for n in list(odd) if n < start}, wanted, least)
        yield from self._refit(odd, wanted, least)

    def _blocks(self, wanted: Sequence[int], on_odd_row: Callable) -> Iterator[pl.DataFrame]:
        names, dialect = list(map(str, wanted)), self.dialect
        options = (
            arrow_csv.ReadOptions(
                # Rows are numbered only when one thread reads them.
                use_threads=False,
                block_size=MOST_ROW_BYTES,
                skip_rows=self.skipped_lines,
                column_names=list(map(str, range(self.width))),
            ),
            arrow_csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote or False,
                escape_char=dialect.escape or False,
                newlines_in_values=bool(dialect.quote),
                ignore_empty_lines=False,
                invalid_row_handler=on_odd_row,
            ),
            arrow_csv.ConvertOptions(
                include_columns=names,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=dialect.no_values,
                quoted_strings_can_be_null=not dialect.quotes_text,
                strings_can_be_null=True,
            ),
        )
        try:
            with (
                self.entry.open() as file,
                arrow_csv.open_csv(self._as_utf8(file), *options) as reader,
                ThreadPoolExecutor(1) as ahead,
            ):
                blocks = list(islice(reader, BLOCKS_PER_BATCH))
                # The next batch is parsed while this one is cleaned and staged.
                while len(blocks) == BLOCKS_PER_BATCH:
                    following = ahead.submit(list, islice(reader, BLOCKS_PER_BATCH))
                    yield pl.DataFrame(pa.Table.from_batches(blocks))
                    blocks = following.result()
                if blocks:
                    yield pl.DataFrame(pa.Table.from_batches(blocks))
        except pa.ArrowInvalid as error:
            if "straddl" in str(error):
                raise _row_too_long() from error
            if "Empty CSV" not in str(error):
                raise wrong_encoding() from error

    def _as_utf8(self, file: IO[bytes]) -> pa.NativeFile:
        encoding = self.encoding.removesuffix("-sig")
        stream = pa.transcoding_input_stream(pa.PythonFile(file, "r"), encoding, "utf-8")
        if not self.dialect.escape:
            return stream
        # The reader would drop the backslash of C:\photos, which escapes nothing.
        escaped = rb"""(\\[\\"'\r\n%b])|\\(?!\Z)""" % self.dialect.separator.encode()
        return pa.TransformInputStream(
            stream,
            lambda block: re.sub(escaped, lambda found: found[1] or rb"\\", block.to_pybytes()),
        )

    def _read_spaced(self, wanted: Sequence[int], least: int) -> Rows:
        with io.TextIOWrapper(self.entry.open(), self.encoding, newline="") as text:
            rows = islice(enumerate(_rows(text, self.dialect), 1), self.skipped_rows, None)
            try:
                yield from frames_of((self._fit(*row, wanted, least) for row in rows), wanted)
            except csv.Error as error:
                raise _row_too_long() from error

    def _refit(self, odd: dict[int, str], wanted: Sequence[int], least: int) -> Rows:
        """Rows with too few or too many cells."""
        fitted = (
            self._fit(place, next(_rows([text], self.dialect), []), wanted, least)
            for place, text in odd.items()
        )
        return frames_of(fitted, wanted)

    def _fit(
        self, place: int, cells: list[str], wanted: Sequence[int], least: int
    ) -> tuple[int, Cells] | Rejection:
        is_blank = not "".join(cells).strip()
        if not is_blank and (len(cells) < least or "".join(cells[self.width :]).strip()):
            detail = f"Its number of fields is {len(cells)}, not {self.width}."
            if lines := "".join(cells).count("\n"):
                detail += f" It runs over {lines + 1} lines."
            return Rejection("malformed_row", detail, place=place)
        return place, [cells[index] if index < len(cells) else None for index in wanted]

    def _without_runaways(self, frame: pl.DataFrame) -> Rows:
        """A quote that is never closed takes the next rows into its cell, and may still parse."""
        cells = pl.exclude("place")
        if (
            self.dialect.quote
            and frame.select(pl.any_horizontal(cells.str.contains("\n", literal=True).any())).item()
        ):
            gap = re.escape(self.dialect.separator)
            time = r"\d+[-/.]\d+[-/.]\d+[ T]\d\d?:\d\d"
            other_row = rf'\n[^\n]*{gap}"?{time}|\n"?{time}[:\d]*"?{gap}\S'
            is_runaway = pl.any_horizontal(cells.str.contains(other_row)).fill_null(False)
            breaks = pl.sum_horizontal(cells.str.count_matches("\n", literal=True))
            for place, count in frame.filter(is_runaway).select("place", breaks).iter_rows():
                detail = f"A quote is not closed, and takes in up to {count} more lines."
                yield Rejection("malformed_row", detail, place=place)
            frame = frame.filter(~is_runaway)
        yield frame


def delimited_table(entry: Entry, sample: str, encoding: str, named: Collection[str]) -> Table:
    """The header is the row with the most known names, and shows the separator."""
    lines = list(islice(io.StringIO(sample, newline=""), HEADER_ROWS + SAMPLE_ROWS))
    # R's write.table parts its quoted names by spaces.
    separators = SEPARATORS + " " * bool(re.match(r'"[^"]*" "', sample))
    separator = max(separators, key=lambda each: _best_score(lines[:HEADER_ROWS], each, named))
    reader = _rows(lines, Dialect(separator))
    top = [(cells, reader.line_num) for cells in islice(reader, HEADER_ROWS)]
    index = find_header([cells for cells, _ in top], named)
    header, skipped_lines = top[index]
    dialect = dialect_of(lines[skipped_lines - 1 :], sample, separator, len(header))
    if dialect.quote == "'":
        header = [name.strip("'") for name in header]
    rows = [cells for cells in _rows(lines[skipped_lines:], dialect) if any(cells)]
    if rows and all(len(cells) == len(header) + 1 for cells in rows[:HEADER_ROWS]):
        # Some programs end every row with a separator, and R starts each with its name.
        if not any(cells[-1] for cells in rows[:HEADER_ROWS]):
            header = [*header, ""]
        elif dialect.quotes_text:
            header = ["", *header]
    if any(
        "NA" in cells and are_numbers([c for c in cells if c != "NA"])
        for cells in zip(*rows, strict=False)
    ):
        dialect = replace(dialect, marks_gaps=True)
    layout = Delimited(entry, encoding, dialect, len(header), index + 1, skipped_lines)
    return Table(header, layout.read, [cells for cells in rows if cells != header])


def _rows(lines: Iterable[str], dialect: Dialect) -> Reader:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MOST_ROW_BYTES))
    return csv.reader(
        lines,
        delimiter=dialect.separator,
        skipinitialspace=True,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
    )


def _best_score(lines: list[str], separator: str, named: Collection[str]) -> tuple[int, int]:
    best = (0, 0)
    for cells in _rows((line for line in lines if separator in line), Dialect(separator)):
        best = max(best, header_score(cells, named))
        if best[0] > 2:
            break
    return best


def _row_too_long() -> Refusal:
    detail = f"A row is longer than the limit of {MOST_ROW_BYTES >> 20} MB."
    return Refusal("too_large", detail, "Look for a quote that is never closed.")
