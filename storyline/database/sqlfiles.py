"""The files under sql/, found by name, and what sqlglot says each one reads."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

PACKAGE = Path(__file__).parent.parent

_DEFINITION = re.compile(r"^CREATE OR REPLACE (VIEW|MACRO) ", re.MULTILINE)
_MACRO_HEAD = re.compile(r"^CREATE OR REPLACE MACRO .*?\) AS( TABLE)?\b", re.MULTILINE | re.DOTALL)
_COMMENTS = re.compile(r"^COMMENT ON .*", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class SqlFile:
    """A query, a statement, or the definition of a stored view or macro."""

    name: str
    subject: str
    text: str

    @property
    def is_definition(self) -> bool:
        return bool(_DEFINITION.search(self.text))

    @cached_property
    def _references(self) -> tuple[frozenset[str], frozenset[str]]:
        import sqlglot
        from sqlglot import exp

        # sqlglot knows neither default arguments of macros nor comments on macros.
        body = _MACRO_HEAD.sub("", _COMMENTS.sub("", self.text))
        names, parameters = set(), set()
        for statement in filter(None, sqlglot.parse(body, read="duckdb")):
            local = {cte.alias for cte in statement.find_all(exp.CTE)}
            tables = statement.find_all(exp.Table)
            names |= {table.name for table in tables if table.db or table.name not in local}
            names |= {call.name for call in statement.find_all(exp.Anonymous)}
            parameters |= {node.name for node in statement.find_all(exp.Placeholder)}
        return frozenset(names - {self.name, ""}), frozenset(parameters)

    @property
    def reads(self) -> frozenset[str]:
        """The relations and functions that the file names, without their schemas."""
        return self._references[0]

    @property
    def parameters(self) -> frozenset[str]:
        return self._references[1]


@cache
def sql_files() -> dict[str, SqlFile]:
    """Every file by its name, which is unique across the folders."""
    files: dict[str, SqlFile] = {}
    for path in sorted((PACKAGE / "sql").rglob("*.sql")):
        assert path.stem not in files, f"two SQL files are named {path.name}"
        files[path.stem] = SqlFile(path.stem, path.parent.name, path.read_text(encoding="utf-8"))
    return files


def quote(identifier: str) -> str:
    """An identifier, safe to put into a statement."""
    return '"' + identifier.replace('"', '""') + '"'


def literal(text: str) -> str:
    """A string, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
