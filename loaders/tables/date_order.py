"""Whether 01/02/2024 is in January or February, settled for a whole table."""

from collections.abc import Mapping
from functools import cached_property

import polars as pl

from storyline.loaders.options import DateOrder
from storyline.loaders.records import Refusal, Rejection
from storyline.loaders.tables.table import Table, named_rows
from storyline.loaders.values.times import YEAR_FIRST, YEAR_LAST

_REMEDY = "Add --dates day-first or --dates month-first."


class DateColumns:
    def __init__(self, table: Table, fields: Mapping[str, int], chosen: DateOrder | None) -> None:
        self._table = table
        self._fields = fields
        self._chosen = chosen

    def year_first(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Rewrite the dates of a batch that end in their year."""
        for field in self._fields:
            if rows[field].str.contains(YEAR_LAST).any():
                form = YEAR_FIRST[self._chosen or self._order]
                rows = rows.with_columns(rows[field].str.replace(YEAR_LAST, form))
        return rows

    @cached_property
    def _order(self) -> DateOrder:
        """Reads the columns once more, to their end."""
        first, second = pl.col("1").cast(pl.Int8), pl.col("2").cast(pl.Int8)
        tests = {
            "day-first": first.is_between(13, 31) & second.is_between(1, 12),
            "month-first": second.is_between(13, 31) & first.is_between(1, 12),
            "either": (first != second) & first.is_between(1, 12) & second.is_between(1, 12),
        }
        examples: dict[str, str] = {}
        for rows in named_rows(self._table, self._fields, ()):
            if isinstance(rows, Rejection):
                continue
            dates = rows.unpivot(index="place")
            dates = dates.hstack(dates["value"].str.extract_groups(YEAR_LAST).struct.unnest())
            for reading, test in tests.items():
                for place, value in dates.filter(test).head(1).select("place", "value").iter_rows():
                    examples.setdefault(reading, f"{value[:30]!r} in row {place}")
        if {"day-first", "month-first"} <= examples.keys():
            both = f"Compare {examples['day-first']} with {examples['month-first']}. {_REMEDY}"
            raise Refusal("ambiguous_dates", "It mixes day-first and month-first dates.", both)
        if examples.keys() == {"either"}:
            detail = "Its dates could be day-first or month-first."
            raise Refusal("ambiguous_dates", detail, f"See {examples['either']}. {_REMEDY}")
        return "month-first" if "month-first" in examples else "day-first"
