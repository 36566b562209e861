"""The relations and macros of schema main, as the open file describes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter

from storyline.database.connection import Database
from storyline.database.migrations import definitions
from storyline.database.schema import stored_tables
from storyline.database.sqlfiles import sql_files


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True)
class Relation:
    name: str
    comment: str | None
    columns: tuple[Column, ...]

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def is_ours(self) -> bool:
        """False for a table or view that a user has added."""
        return self.name in stored_tables() or _is_defined(self.name)


@dataclass(frozen=True)
class Macro:
    name: str
    comment: str | None
    parameters: list[str]
    returns_table: bool


def relations(database: Database) -> dict[str, Relation]:
    return {
        name: Relation(name, comment, tuple(Column(**column) for column in columns))
        for name, comment, columns in database.rows("main_relations")
    }


def public_macros(database: Database) -> dict[str, Macro]:
    return {row[0]: Macro(*row) for row in database.rows("main_macros") if _is_defined(row[0])}


def definitions_behind(names: Iterable[str], stored: Iterable[str]) -> list[str]:
    """The macros and unstored views that `names` need, each after those that it needs itself."""
    callable_ = definitions().keys() - set(stored)
    calls: dict[str, list[str]] = {}
    waiting = sorted(callable_ & set(names))
    while waiting:
        name = waiting.pop()
        if name not in calls:
            calls[name] = sorted(sql_files()[name].reads & callable_)
            waiting.extend(calls[name])
    return list(TopologicalSorter(calls).static_order())


def _is_defined(name: str) -> bool:
    return name in sql_files() and sql_files()[name].is_definition
