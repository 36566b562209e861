"""One open DuckDB connection, and the ways to run SQL on it."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from typing import Any, Self

import duckdb
lazy import polars as pl
lazy import pyarrow as pa

from storyline.database.interrupts import open_connections
from storyline.database.schema import StoredTable, migrations, stored_tables
from storyline.database.sqlfiles import sql_files
from storyline.runtime.resources import Resources
from storyline.solvers import udfs
lazy from storyline.database.lending import LentFrame

_PARSED: dict[str, list[duckdb.Statement]] = {}


class Database:
    """`run`, `rows` and `frame` take the name of a file under sql/; `execute` takes text.

    Each binds just the parameters that a statement uses, so callers may pass more.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection, resources: Resources) -> None:
        self.connection = connection
        open_connections.add(connection)
        self.resources = resources
        self._functions: set[str] = set()
        self._failures: list[BaseException] = []
        self._in_transaction = False
        self._not_optimized = ""
        self._open = ExitStack()
        self._open.enter_context(resources.limiting_libraries())

    def run(self, name: str, /, **parameters: Any) -> None:
        self.rows(name, **parameters)

    def rows(self, name: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.execute(sql_files()[name].text, **parameters)

    def frame(self, name: str, /, **parameters: Any) -> pl.DataFrame:
        return self.fetch(sql_files()[name].text, lambda result: result.pl(), **parameters)

    def execute(self, text: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        rows = []
        with self._functions_for(text):
            for statement, bound in self._statements(text, parameters):
                rows = self.connection.execute(statement, bound).fetchall()
        return rows

    def fetch[Result](
        self, text: str, read: Callable[[duckdb.DuckDBPyRelation], Result], /, **parameters: Any
    ) -> Result:
        """Run the statements of `text`, and `read` the last one's result."""
        with self._functions_for(text):
            *earlier, (last, last_bound) = self._statements(text, parameters)
            for statement, bound in earlier:
                self.connection.execute(statement, bound).fetchall()
            return read(self.connection.sql(last, params=last_bound))

    @contextmanager
    def registered(self, **frames: pl.DataFrame | pa.Table) -> Iterator[None]:
        """Let SQL read each frame under its keyword's name."""
        with ExitStack() as undo:
            for name, frame in frames.items():
                self.connection.register(name, self._lend(frame, undo))
                undo.callback(self._unregister, name)
            yield

    def insert(self, table: str, frame: pl.DataFrame | pa.Table) -> None:
        """Append to a stored table, matching columns by name."""
        with self.registered(inserted_rows=frame):
            self.execute(f"INSERT INTO {self.tables[table].path} BY NAME FROM inserted_rows")

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """All or nothing. With `keep=False`, always nothing. An inner one joins the outer."""
        if self._in_transaction and keep:
            yield
            return
        self.execute("BEGIN")
        self._in_transaction = True
        try:
            yield
        except BaseException:
            keep = False
            raise
        finally:
            self._in_transaction = False
            if keep:
                self.execute("COMMIT")
            else:
                # A failed write can invalidate the connection; the first error says why.
                with suppress(duckdb.Error):
                    self.connection.rollback()
                    self._remove_functions()

    @contextmanager
    def joining_as_written(self) -> Iterator[None]:
        """Join in the order of the SQL's text.

        The planner takes an equality on a column of few values, such as the topic or descriptor,
        for a selective one, and can start with a join that squares the photos.
        """
        self.execute("SET disabled_optimizers = $names", names=f"join_order,{self._not_optimized}")
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self.execute("SET disabled_optimizers = $names", names=self._not_optimized)

    def optimize_only(self, optimizers: Collection[str]) -> None:
        known = [name for (name,) in self.execute("FROM duckdb_optimizers()")]
        self._not_optimized = ",".join(name for name in known if name not in optimizers)
        self.execute("SET disabled_optimizers = $names", names=self._not_optimized)

    @property
    def tables(self) -> dict[str, StoredTable]:
        """The tables that the migrations made, by name. Users' own tables are not among them."""
        return stored_tables()

    @cached_property
    def executor(self) -> Executor:
        return self._open.enter_context(self.resources.executor())

    def close(self) -> None:
        with self._open, suppress(duckdb.Error):
            self._remove_functions()
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _lend(self, frame: object, undo: ExitStack) -> object:
        if not self._in_transaction:
            return frame
        lent = LentFrame(frame)
        undo.callback(lent.take_back)
        return lent

    def _unregister(self, name: str) -> None:
        # After a failed statement only a rollback is accepted, and that drops the views.
        with suppress(duckdb.TransactionException):
            self.connection.unregister(name)

    def _parse(self, text: str) -> list[duckdb.Statement]:
        """Parsing our files takes a tenth of a small build, and any connection can run the result.

        Other text is not kept, since parsing it may depend on the database, as a PRAGMA does.
        """
        if statements := _PARSED.get(text):
            return statements
        statements = self.connection.extract_statements(text)
        if "-- role: " in text or text in migrations().values():
            _PARSED[text] = statements
        return statements

    def _statements(
        self, text: str, parameters: dict[str, Any]
    ) -> list[tuple[duckdb.Statement, dict[str, Any]]]:
        """Each statement with the parameters that it uses."""
        return [
            (each, {name: parameters[name] for name in each.named_parameters & parameters.keys()})
            for each in self._parse(text)
        ]

    @contextmanager
    def _functions_for(self, text: str) -> Iterator[None]:
        """Register the UDFs that `text` names, and let their own errors through unwrapped."""
        for name in udfs.named_in(text) - self._functions:
            udfs.register(name, self.connection, self.executor, self._failures)
            self._functions.add(name)
        self._failures.clear()
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            if self._failures:
                raise self._failures[0] from None
            if "Query interrupted" in str(error):
                # After Ctrl-C, DuckDB stops waiting for the query but lets it run on.
                self.connection.interrupt()
                raise KeyboardInterrupt from None
            raise
        self._remove_functions()

    def _remove_functions(self) -> None:
        # A UDF that outlives its connection crashes the process when another one calls it.
        while self._functions:
            self.connection.remove_function(self._functions.pop())
