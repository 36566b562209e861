"""Writes tables as the sheets of one xlsx file. What exceeds a limit continues elsewhere."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from storyline.database.connection import Database
from storyline.errors import StorylineError
from storyline.publishing.exporting.catalog import Column
from storyline.publishing.exporting.tables import Table
from storyline.runtime.progress import log, track

SHEET_ROWS = 1_048_575
SHEET_COLUMNS = 16_384
CELL_UNITS = 32_767
"""Excel counts UTF-16 units, of which a character takes one or two."""

EXACT_DIGITS = 15
FIRST_DAY = date(1900, 3, 1).toordinal()

_LONG_TEXT_COLUMNS = [Column(name, "VARCHAR", None) for name in ("sheet", "cell", "part", "text")]


def write_workbook(stage: Database, tables: list[Table], path: Path) -> dict[str, int]:
    """Returns the number of rows of each table."""
    book = _Book(path)
    counts = {
        table.name: stage.fetch(table.query, partial(book.add_result, table))
        for table in track(tables, "Writing sheets")
    }
    book.close()
    return counts


class _Book:
    def __init__(self, path: Path) -> None:
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": path.parent}
        self._book = Workbook(path, options)
        self._bold = self._book.add_format({"bold": True})
        self._dates = {
            "DATE": self._book.add_format({"num_format": "yyyy-mm-dd"}),
            "TIMESTAMP": self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        self._long_texts: list[tuple[str, str, int, str]] = []

    def add_result(self, table: Table, result: Any) -> int:
        if len(table.columns) > SHEET_COLUMNS:
            raise StorylineError(f"{table.name} is too wide for a sheet. Use --format csv.")
        return self._add(table.name, table.columns, result.iter_rows())

    def close(self) -> None:
        if self._long_texts:
            log.warning("Some texts are too long for a cell. They continue in sheet long_texts.")
            self._add("long_texts", _LONG_TEXT_COLUMNS, self._long_texts)
        try:
            self._book.close()
        except FileCreateError as error:
            raise StorylineError(f"The workbook could not be written: {error}") from error

    def _add(self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Any]]) -> int:
        sheet, line, total = self._sheet(name, columns), 0, 0
        for row in rows:
            if line == SHEET_ROWS:
                sheet, line = self._sheet(name, columns), 0
                log.warning("%s is too long for a sheet. It continues in %s.", name, sheet.name)
            line, total = line + 1, total + 1
            for index, value in enumerate(row):
                if value is not None:
                    self._write(sheet, line, index, value, columns[index].type)
        return total

    def _sheet(self, name: str, columns: Sequence[Column]) -> Worksheet:
        taken = {sheet.name.lower() for sheet in self._book.worksheets()}
        stem = re.sub(r"[][:*?/\\'\x00-\x1f]", "_", name)[:27]
        titles = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        sheet = self._book.add_worksheet(next(t for t in titles if t.lower() not in taken))
        sheet.freeze_panes(1, 0)
        for index, column in enumerate(columns):
            width = 20 if column.type in ("VARCHAR", "TIMESTAMP") else 11
            sheet.set_column(index, index, max(width, len(column.name) + 2))
            sheet.write_string(0, index, column.name, self._bold)
        return sheet

    def _write(self, sheet: Worksheet, line: int, index: int, value: Any, kind: str) -> None:
        """Never a formula or a link. A value that Excel would alter is written as text."""
        if isinstance(value, str):
            if len(value) > CELL_UNITS // 2:
                value = self._first_part(sheet, line, index, value)
            sheet.write_string(line, index, value)
        elif isinstance(value, bool):
            sheet.write_boolean(line, index, value)
        elif isinstance(value, float) or _is_exact(value):
            sheet.write_number(line, index, value)
        elif isinstance(value, date) and value.toordinal() >= FIRST_DAY:
            sheet.write_datetime(line, index, value, self._dates[kind])
        else:
            sheet.write_string(line, index, str(value))

    def _first_part(self, sheet: Worksheet, line: int, index: int, text: str) -> str:
        if len(text.encode("utf-16-le")) <= 2 * CELL_UNITS:
            return text
        size, cell = CELL_UNITS // 2, xl_rowcol_to_cell(line, index)
        first, *rest = (text[start : start + size] for start in range(0, len(text), size))
        self._long_texts += [(sheet.name, cell, at, part) for at, part in enumerate(rest, 2)]
        return first


def _is_exact(value: Any) -> bool:
    if isinstance(value, Decimal):
        return len(value.normalize().as_tuple().digits) <= EXACT_DIGITS
    return isinstance(value, int) and abs(value) < 10**EXACT_DIGITS
