"""Digests of the code behind a step, which comments, docstrings and layout do not change."""

import ast
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from storyline.database.sqlfiles import sql_files
from storyline.pipeline.plan import PlannedStep
from storyline.runtime.sources import PACKAGE, remembered
from storyline.solvers import udfs

# These run a step, and have no say in its result.
_MACHINERY = {"database", "errors", "pipeline", "runtime", "settings"}


@cache
def fingerprint(planned: PlannedStep) -> str:
    files = [sql_files()[name] for name in sorted(planned.needs.files)]
    called = udfs.NAMES & {name for file in files for name in file.references.functions}
    waiting = [*filter(None, [planned.module]), *(f"{udfs.__name__}.{name}" for name in called)]
    modules: dict[str, str] = {}
    while waiting:
        name = waiting.pop()
        if name not in modules and (source := _source(name)):
            modules[name], imported = _read(source)
            waiting += imported
    parts = [file.code for file in files], sorted(modules.values())
    return sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _source(module: str) -> str | None:
    package, *parts = module.split(".")
    if package != "storyline" or not parts or parts[0] in _MACHINERY:
        return None
    path = PACKAGE.joinpath(*parts)
    found = [each for each in (path.with_suffix(".py"), path / "__init__.py") if each.exists()]
    return found[0].read_text(encoding="utf-8") if found else None


@remembered
def _read(source: str) -> tuple[str, list[str]]:
    """A digest of the code, and the names that it imports."""
    tree = ast.parse(source)
    imported = [name for node in ast.walk(tree) for name in _imports(node)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [each for each in node.body if not _is_prose(each)]
    # A dump of the tree would change with every version of Python.
    return sha256(ast.unparse(tree).encode()).hexdigest(), imported


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.ImportFrom):
        yield str(node.module)
        yield from (f"{node.module}.{each.name}" for each in node.names)


def _is_prose(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
