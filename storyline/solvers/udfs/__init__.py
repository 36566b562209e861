"""SQL functions that call the solvers: one module per function, named after it.

A module has `PARAMETERS` (DuckDB type names), `RETURNS` (one), and
`call(executor, *columns) -> pyarrow.Array`, which receives a batch of rows as Arrow columns.
NULL arguments reach it. Modules are imported only for a query that names them.
"""

import re
from concurrent.futures import Executor
from functools import lru_cache, partial, wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import duckdb
from duckdb.func import FunctionNullHandling, PythonUDFType

NAMES = frozenset(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))


@lru_cache(maxsize=1024)
def named_in(query: str) -> frozenset[str]:
    return frozenset(name for name in NAMES if re.search(rf"\b{name}\b", query, re.IGNORECASE))


def register(
    name: str,
    connection: duckdb.DuckDBPyConnection,
    executor: Executor,
    failures: list[BaseException],
) -> None:
    """What the function raises is added to `failures`: DuckDB keeps only its text."""
    module = import_module(f"{__name__}.{name}")

    @wraps(module.call)
    def call(*arguments: Any) -> Any:
        try:
            return module.call(*arguments)
        except BaseException as failure:
            failures.append(failure)
            raise

    connection.create_function(
        name,
        partial(call, executor),
        [connection.sqltype(parameter) for parameter in module.PARAMETERS],
        connection.sqltype(module.RETURNS),
        type=PythonUDFType.ARROW,
        null_handling=FunctionNullHandling.SPECIAL,
    )
