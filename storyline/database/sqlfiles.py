"""The files under sql/, found by name: what each declares, and what sqlglot says it reads."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from hashlib import sha256

lazy import sqlglot
lazy from sqlglot import exp

from storyline.runtime.sources import PACKAGE, remembered

_DECLARATION = re.compile(r"^-- (role|inputs|for each|idle without): (.*)\n", re.MULTILINE)
_MACRO_HEAD = re.compile(r"^CREATE OR REPLACE MACRO .*?\) AS( TABLE)?\b", re.MULTILINE | re.DOTALL)
_COMMENTS = re.compile(r"^COMMENT ON .*", re.MULTILINE | re.DOTALL)


class Role(StrEnum):
    """A file's first line is `-- role: ...`. docs/architecture.md explains each."""

    TABLE = "table"
    QUERY = "query"
    SCRIPT = "script"
    VIEW = "view"
    MACRO = "macro"
    AUDIT = "audit"


@dataclass(frozen=True)
class References:
    relations: frozenset[str]
    functions: frozenset[str]
    parameters: frozenset[str]


@dataclass(frozen=True)
class SqlFile:
    name: str
    subject: str
    text: str

    def __post_init__(self) -> None:
        if not self.text.startswith(tuple(f"-- role: {role}\n" for role in Role)):
            raise ValueError(f"{self.name}.sql must start with `-- role:` and one of {[*Role]}")

    @cached_property
    def role(self) -> Role:
        return Role(self.declared("role")[0])

    @property
    def is_definition(self) -> bool:
        return self.role in (Role.VIEW, Role.MACRO)

    @cached_property
    def query(self) -> str:
        """The text, fit to be put into brackets."""
        return re.sub(r";\s*(-- noqa.*)?\s*\Z", "", self.text)

    @cached_property
    def guards(self) -> list[str]:
        """Tables, queries and `$parameters`. If all are empty or NULL, the file does nothing."""
        return self.declared("idle without")

    def declared(self, key: str) -> list[str]:
        lines = [names for found, names in _DECLARATION.findall(self.text) if found == key]
        return [name for names in lines for name in names.split(", ")]

    @property
    def description(self) -> str:
        """The comment that follows the declarations."""
        comment = re.match(r"(-- .*\n)*", _DECLARATION.sub("", self.text))
        return " ".join(re.findall(r"^-- (.*)", comment[0] if comment else "", re.MULTILINE))

    @cached_property
    def references(self) -> References:
        """Without schemas, and without the temporary tables that the file itself makes."""
        relations, functions, parameters = map(frozenset, _references(self.text))
        return References(relations - {self.name}, functions - {self.name}, parameters)

    @property
    def reads(self) -> frozenset[str]:
        return self.references.relations | self.references.functions

    @property
    def code(self) -> list[str]:
        """What it does, without comments, layout or the case of keywords."""
        return [*self.declared("for each"), _digest_of_tokens(self.text)]


@remembered
def _references(text: str) -> list[list[str]]:
    relations, functions, parameters, made = set(), set(), set(), {""}
    # sqlglot knows neither default arguments of macros nor comments on macros.
    body = _MACRO_HEAD.sub("", _COMMENTS.sub("", text))
    for statement in filter(None, sqlglot.parse(body, read="duckdb")):
        local = {cte.alias for cte in statement.find_all(exp.CTE)}
        tables = [t for t in statement.find_all(exp.Table) if t.db != "information_schema"]
        relations |= {table.name for table in tables if table.db or table.name not in local}
        functions |= {call.name for call in statement.find_all(exp.Anonymous)}
        parameters |= {node.name for node in statement.find_all(exp.Placeholder)}
        if isinstance(statement, exp.Create) and (table := statement.find(exp.Table)):
            made.add(table.name)
    return [[*relations - made], [*functions - made], [*parameters]]


@remembered
def _digest_of_tokens(text: str) -> str:
    tokens = sqlglot.tokenize(_COMMENTS.sub("", text), read="duckdb")
    words = [t.text if t.token_type.name == "STRING" else t.text.lower() for t in tokens]
    return sha256(repr(words).encode()).hexdigest()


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
