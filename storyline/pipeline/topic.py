"""One topic of an open database, with its settings: what steps and commands work through."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, Self

import duckdb

from storyline.database.connection import Database
from storyline.database.sqlfiles import Role, quote, sql_files
from storyline.database.topics import chosen_settings
from storyline.pipeline.plan import Needs, needs_of, reads_of
from storyline.settings import Settings

if TYPE_CHECKING:
    import polars as pl


@cache
def _needs(name: str) -> Needs:
    return needs_of([name])


class Topic:
    """Runs SQL files with `$topic` and the settings bound, and their intermediates in place.

    Use it as a context manager: leaving drops the intermediates.
    """

    def __init__(
        self, database: Database, name: str, changes: Mapping[str, Any] | None = None
    ) -> None:
        self.database = database
        self.name = name
        chosen = {**chosen_settings(database, name), **(changes or {})}
        self.chosen = {key: value for key, value in chosen.items() if value not in (None, "")}
        self.settings = Settings.resolve(self.chosen)
        self.parameters: dict[str, Any] = {"topic": name, **self.settings.model_dump()}
        self._intermediates: dict[str, str] = {}

    def frame(self, name: str, /, **parameters: Any) -> pl.DataFrame:
        """The topic's rows of a stored table or view, or the result of a query file."""
        if name not in self.database.tables and not sql_files()[name].is_definition:
            return self.database.frame(name, **self._prepare(name, parameters))
        path = self.database.tables[name].path if name in self.database.tables else quote(name)
        query = f"SELECT * EXCLUDE (topic) FROM {path} WHERE topic = $topic"
        return self.database.fetch(query, lambda result: result.pl(), topic=self.name)

    def rows(self, name: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        """Run a file of queries or statements."""
        return self.database.rows(name, **self._prepare(name, parameters))

    def materialise(self, name: str, /, **parameters: Any) -> None:
        """Put a query's result into a temporary table of its name, unless it is there."""
        bound = {**self.parameters, **parameters}
        used = _needs(name).parameters & bound.keys()
        arguments = json.dumps({key: bound[key] for key in used}, sort_keys=True, default=str)
        if self._intermediates.get(name) != arguments:
            statement = f"CREATE OR REPLACE TEMP TABLE {quote(name)} AS\n{sql_files()[name].text}"
            self.database.execute(statement, **self._prepare(name, parameters))
            self._intermediates[name] = arguments

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows to a stored table, under this topic."""
        import polars as pl

        self.database.insert(table, frame.with_columns(topic=pl.lit(self.name)))

    def append_query(self, table: str, name: str | None = None, /, **parameters: Any) -> None:
        """Add the rows of a query, by default the table's own, to it. Columns match by name."""
        name = name or table
        query = sql_files()[name].text.rstrip().removesuffix(";")
        self.database.execute(
            f"INSERT INTO {self.database.tables[table].path} BY NAME "
            f"SELECT $topic AS topic, * FROM (\n{query}\n)",
            **self._prepare(name, parameters),
        )

    def replace(self, table: str, frame: pl.DataFrame) -> None:
        self.clear(table)
        self.append(table, frame)

    def has_rows(self, table: str) -> bool:
        query = f"SELECT 1 FROM {self.database.tables[table].path} WHERE topic = $topic LIMIT 1"
        return bool(self.database.execute(query, topic=self.name))

    def clear(self, table: str) -> None:
        path = self.database.tables[table].path
        self.database.execute(f"DELETE FROM {path} WHERE topic = $topic", topic=self.name)

    def drop_intermediates(self, keep: Collection[str] = ()) -> None:
        for name in self._intermediates.keys() - keep:
            self.database.execute(f"DROP TABLE IF EXISTS temp.{quote(name)}")
            del self._intermediates[name]

    def forget_reads_of(self, tables: Collection[str]) -> None:
        """Drop the intermediates that were computed from tables that have since changed."""
        self.drop_intermediates(
            keep=[name for name in self._intermediates if _needs(name).tables.isdisjoint(tables)]
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        # A failed transaction accepts only its rollback, which drops them too.
        with suppress(duckdb.Error):
            self.drop_intermediates()

    def _prepare(self, name: str, parameters: dict[str, Any]) -> dict[str, Any]:
        for read in sorted(reads_of(name) & sql_files()[name].reads - self.database.tables.keys()):
            if sql_files()[read].role is Role.QUERY:
                self.materialise(read, **parameters)
        return {**self.parameters, **parameters}
