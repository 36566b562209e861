"""Copies what an export may show into a database of its own, so that no writer sees the rest."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from storyline.database.connection import Database
from storyline.database.files import STORAGE_VERSION, connect_file
from storyline.database.sqlfiles import literal, quote, sql_files
from storyline.errors import StorylineError
from storyline.publishing.exporting.catalog import Relation, macros_behind
from storyline.publishing.exporting.options import ExportOptions
from storyline.publishing.exporting.privacy import crowd, is_withheld, shown_rows
from storyline.runtime.progress import log, track

_TARGET = "storyline_export"


@contextmanager
def attached(database: Database, path: Path) -> Iterator[str]:
    """Create a file that DuckDB 1.4 opens, and yield its name in SQL."""
    database.execute(
        f"ATTACH {literal(str(path))} AS {_TARGET} "
        f"(READ_WRITE, STORAGE_VERSION {literal(STORAGE_VERSION)})"
    )
    try:
        yield _TARGET
        # Detaching would hide a full disk.
        database.execute(f"CHECKPOINT {_TARGET}")
    finally:
        with suppress(duckdb.Error):
            database.execute(f"DETACH {_TARGET}")


def store(
    database: Database, catalog: str, relation: Relation, query: str, **parameters: object
) -> int:
    """Make a table of the query's rows, with the relation's comments. Returns how many."""
    table = f"{catalog}.main.{quote(relation.name)}"
    [(rows,)] = database.execute(f"CREATE TABLE {table} AS {query}", **parameters)
    comments = {f"TABLE {table}": relation.comment}
    comments |= {f"COLUMN {table}.{quote(each.name)}": each.comment for each in relation.columns}
    with database.transaction():
        for subject, comment in comments.items():
            if comment:
                database.execute(f"COMMENT ON {subject} IS {literal(comment)}")
    return int(rows)


def open_stage(
    source: Database,
    path: Path,
    catalog: dict[str, Relation],
    names: Collection[str],
    options: ExportOptions,
) -> Database:
    """A new database with the relations and macros among `names`, and what those macros read."""
    topics = _exported_topics(source, options)
    macros = macros_behind(names, catalog)
    read = {*names, *(name for macro in macros for name in sql_files()[macro].reads)}
    needed = [relation for name, relation in catalog.items() if name in read]
    _announce_withheld([each for each in needed if is_withheld(each, options)], options)
    if options.is_private:
        statement = f"CREATE OR REPLACE TEMP TABLE shown_names AS {sql_files()['shown_names'].text}"
        source.execute(statement, crowd=crowd(options))
    with attached(source, path) as target:
        for relation in track(needed, "Reading"):
            store(source, target, relation, shown_rows(relation, options), topics=topics)
    stage = connect_file(path, source.resources, write=True)
    try:
        for macro in macros:
            stage.run(macro)
    except BaseException:
        stage.close()
        raise
    return stage


def _exported_topics(source: Database, options: ExportOptions) -> list[str]:
    rows = source.rows("exported_topics", topics=list(options.topics), min_users=options.min_users)
    if not rows and options.min_users > 1:
        raise StorylineError(
            f"Nothing here has {options.min_users} photographers behind it. Lower --min-users."
        )
    return [topic for (topic,) in rows]


def _announce_withheld(withheld: list[Relation], options: ExportOptions) -> None:
    if withheld:
        log.warning(
            "%s leaves these empty, as their rows %s: %s.",
            *(
                ("--min-users", "are single people's")
                if options.min_users > 1
                else ("--pseudonymize", "could lead back to people")
            ),
            ", ".join(relation.name for relation in withheld),
        )
