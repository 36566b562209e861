"""The tables of an export, in plain types: the star schema or a chosen few, and a dictionary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote as percent_encoded

import duckdb
lazy import sqlglot
lazy from sqlglot import exp

from storyline.database.connection import Database
from storyline.database.sqlfiles import SqlFile, quote, sql_files
from storyline.errors import StorylineError, unknown
from storyline.publishing.exporting.catalog import Column, Relation
from storyline.publishing.exporting.options import ExportOptions
from storyline.runtime.sources import remembered

QUERY_TABLE = "query"
DICTIONARY = "data_dictionary"

# By the id of a DuckDB type. Whatever is not listed becomes text.
_PLAIN_FORMS = {
    "{}": ("boolean", "integer", "bigint", "decimal", "date", "timestamp"),
    "{}::INTEGER": ("tinyint", "smallint", "utinyint", "usmallint"),
    "{}::BIGINT": ("uinteger", "hugeint", "uhugeint"),
    "{}::DECIMAL(20, 0)": ("ubigint",),
    "if(isfinite({0}), {0}::DOUBLE, NULL)": ("float", "double"),
    "{}::TIMESTAMP": ("timestamp_s", "timestamp_ms", "timestamp_ns"),
    "timezone('UTC', {})": ("timestamp with time zone",),
    "epoch({})": ("interval",),
    "to_json({})::VARCHAR": ("list", "array", "struct", "map", "union"),
    "to_base64({})": ("blob",),
}
_PLAIN_FORM = {kind: form for form, kinds in _PLAIN_FORMS.items() for kind in kinds}


@dataclass(frozen=True)
class Table(Relation):
    query: str

    def file_name(self, suffix: str) -> str:
        """A user's own table may have any name."""
        return f"{percent_encoded(self.name, safe=' ')}.{suffix}"


def star_files() -> dict[str, SqlFile]:
    return {name: file for name, file in sql_files().items() if file.subject == "star"}


def chosen_queries(catalog: dict[str, Relation], options: ExportOptions) -> dict[str, str]:
    """The query of each table to export, by the table's name."""
    star = {name: file.text for name, file in star_files().items()}
    if not options.is_narrowed:
        return star
    known = {name: f"FROM {quote(name)}" for name in catalog.keys() - {DICTIONARY}} | star
    for name in options.tables:
        if name not in known:
            raise unknown("table", name, known)
    queries = {name: known[name] for name in options.tables}
    if options.query is not None:
        statements = duckdb.extract_statements(options.query)
        # DuckDB takes a PIVOT for several statements in one.
        if [each.type.name for each in statements] not in (["SELECT"], ["MULTI"]):
            raise StorylineError("--query takes one SELECT statement.")
        queries[QUERY_TABLE] = options.query
    return queries


def names_read(queries: dict[str, str], known: set[str]) -> set[str]:
    """The relations and macros that the queries may read. Too many only cost time."""
    names: set[str] = set()
    for name, query in queries.items():
        if name in star_files():
            names |= sql_files()[name].reads
        elif name == QUERY_TABLE:
            names |= _mentioned(query, known) - _mere_columns(query)
            for table in _mentioned(query, set(star_files()) - known):
                names |= sql_files()[table].reads
        else:
            names.add(name)
    return names


def plain_tables(
    stage: Database, queries: dict[str, str], catalog: dict[str, Relation]
) -> list[Table]:
    for name in _mentioned(queries.get(QUERY_TABLE, ""), star_files().keys() - catalog):
        stage.execute(f"CREATE TEMP VIEW {name} AS {sql_files()[name].text}")
    if QUERY_TABLE in queries:
        query = _without_terminator(queries[QUERY_TABLE])
        stage.execute(f"CREATE TEMP TABLE query_rows AS FROM (\n{query}\n)")
        queries = queries | {QUERY_TABLE: "FROM query_rows"}
    return [_plain_table(stage, name, query, catalog) for name, query in queries.items()]


def _mentioned(query: str, names: set[str]) -> set[str]:
    spelt = query.replace('""', '"')
    return {name for name in names if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", spelt)}


def _mere_columns(query: str) -> set[str]:
    """`users`, for one, names a relation and a column."""
    try:
        trees = sqlglot.parse(query, read="duckdb")
    except sqlglot.errors.SqlglotError:
        return set()
    nodes = [node for tree in trees if tree for node in tree.find_all(exp.Column, exp.Table)]
    tables = {node.name.lower() for node in nodes if isinstance(node, exp.Table)}
    return {node.name.lower() for node in nodes} - tables


def _plain_table(stage: Database, name: str, query: str, catalog: dict[str, Relation]) -> Table:
    """The query's result in types that BI tools read, with what is known of its columns."""
    inner = f"(\n{_without_terminator(query)}\n)"
    found = stage.fetch(f"FROM {inner} LIMIT 0", _columns)
    values = ", ".join(
        f"{_PLAIN_FORM.get(kind.id, '{}::VARCHAR').format(quote(column))} AS {quote(column)}"
        for column, kind in found.items()
    )
    plain = f"SELECT {values} FROM {inner}"
    comment, comments = _comments(name, catalog)
    columns = tuple(
        Column(column, str(kind), comments.get(column))
        for column, kind in stage.fetch(f"{plain} LIMIT 0", _columns).items()
    )
    return Table(name, comment, columns, plain)


def dictionary(stage: Database, relations: Sequence[Relation]) -> Table:
    """A table that describes the given ones."""
    keys = {
        each.columns[0].name: each.name
        for each in relations
        if each.name in star_files() and each.name.startswith("dim_")
    }
    rows = [
        {
            "table_name": relation.name,
            "table_description": relation.comment,
            "position": position,
            "column_name": column.name,
            "data_type": column.type,
            "description": column.comment,
            "dimension": keys.get(re.sub(r"^(source|target)_", "", column.name)),
        }
        for relation in relations
        for position, column in enumerate(relation.columns, 1)
    ]
    stage.execute(
        f"CREATE TEMP TABLE dictionary_rows AS {sql_files()[DICTIONARY].text}", columns=rows
    )
    return _plain_table(stage, DICTIONARY, "FROM dictionary_rows", {})


def column_comments(file: SqlFile, catalog: dict[str, Relation]) -> dict[str, str | None]:
    """Each output column's own comment, or else that of the public column that it copies."""
    public = {(name, each.name): each.comment for name in catalog for each in catalog[name].columns}
    return {
        name: comment or public.get((relation, column))
        for name, comment, relation, column in _outputs(file.text)
    }


@remembered
def _outputs(text: str) -> list[tuple[str, str, str | None, str]]:
    """Each output column's name and comment, and the relation and column that it copies."""
    query = sqlglot.parse_one(text, read="duckdb")
    assert isinstance(query, exp.Query)
    read = {table.alias_or_name: table.name for table in query.find_all(exp.Table)}
    return [
        (
            output.alias_or_name,
            " ".join(map(str.strip, output.comments or ())),
            read.get(output.unalias().text("table")),
            output.unalias().name,
        )
        for output in query.selects
    ]


def _comments(name: str, catalog: dict[str, Relation]) -> tuple[str | None, dict[str, str | None]]:
    if name in star_files() or name == DICTIONARY:
        return sql_files()[name].description, column_comments(sql_files()[name], catalog)
    if name == QUERY_TABLE:
        return "The result of a query.", {}
    return catalog[name].comment, {each.name: each.comment for each in catalog[name].columns}


def _columns(result: duckdb.DuckDBPyRelation) -> dict[str, duckdb.sqltypes.DuckDBPyType]:
    return dict(zip(result.columns, result.types, strict=True))


def _without_terminator(query: str) -> str:
    text = query.encode()
    ends = (start for start, _kind in duckdb.tokenize(query) if text[start : start + 1] == b";")
    return text[: next(ends, None)].decode()
