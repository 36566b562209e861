"""Prints rows to standard output."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import islice
from typing import Any

lazy import duckdb
lazy import polars as pl
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table

from storyline.runtime.progress import log
lazy from storyline.publishing.spreadsheet import as_text

MOST_TABLE_ROWS = 1000
Rows = Iterable[Sequence[Any]]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def print_frame(frame: pl.DataFrame, format: Format = Format.TABLE) -> None:
    print_rows(frame.columns, frame.iter_rows(), format)


def print_result(result: duckdb.DuckDBPyRelation, format: Format) -> None:
    print_rows(result.columns, result.iter_rows(), format)


def print_rows(columns: list[str], rows: Rows, format: Format) -> None:
    printers = {Format.TABLE: _print_table, Format.CSV: _print_csv, Format.JSON: _print_json}
    printers[format](columns, rows)


def _print_table(columns: list[str], rows: Rows) -> None:
    shown = list(islice(rows, MOST_TABLE_ROWS + 1))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(columns):
        is_number = any(isinstance(row[index], int | float | Decimal) for row in shown)
        table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    for row in shown[:MOST_TABLE_ROWS]:
        table.add_row(*map(_cell, row))
    width = None if sys.stdout.isatty() else 10_000
    Console(markup=False, highlight=False, emoji=False, width=width).print(table)
    if len(shown) > MOST_TABLE_ROWS:
        log.warning("These are the first %d rows. --format csv prints all.", MOST_TABLE_ROWS)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e5 else f"{value:.0f}"
    # Control characters in a caption would be commands to the terminal.
    return "" if value is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))


def _print_csv(columns: list[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(as_text, columns))
    has_text = str | bytes | list | tuple | dict
    writer.writerows([as_text(str(v)) if isinstance(v, has_text) else v for v in r] for r in rows)


def _print_json(columns: list[str], rows: Rows) -> None:
    sys.stdout.write("[")
    for index, row in enumerate(rows):
        record = dict(zip(columns, map(_json_value, row), strict=True))
        sys.stdout.write(",\n " * bool(index) + json.dumps(record, ensure_ascii=False, default=str))
    sys.stdout.write("]\n")


def _json_value(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
