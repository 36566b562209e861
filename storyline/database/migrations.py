"""Brings a file's tables (schema/) and its views and macros (sql/) up to this release."""

from collections.abc import Set
from graphlib import TopologicalSorter
from hashlib import sha256

from storyline.database.connection import Database
from storyline.database.schema import migrations
from storyline.database.sqlfiles import SqlFile, quote, sql_files
from storyline.runtime.progress import log


def definitions() -> dict[str, SqlFile]:
    return {name: file for name, file in sql_files().items() if file.is_definition}


def definitions_digest() -> str:
    return sha256("".join(file.text for file in definitions().values()).encode()).hexdigest()


def migrate(database: Database, version: int) -> None:
    """Apply what comes after `version`. A failure leaves the file as its release wrote it."""
    with database.transaction():
        for number, migration in migrations().items():
            if number > version:
                database.execute(migration)
                database.run("record_migration", version=number)
        files = definitions()
        if version:
            _make_room(database, files.keys())
        needs = {name: sorted(file.reads & files.keys()) for name, file in files.items()}
        for name in TopologicalSorter(needs).static_order():
            database.run(name)
        database.run("record_definitions", digest=definitions_digest(), names=[*files])


def _make_room(database: Database, wanted: Set[str]) -> None:
    """Drop the definitions that are outdated, and rename users' own that have a name of ours."""
    for kind, schema, name, was_ours, macro in database.rows("named_objects"):
        path, own = f"{quote(schema)}.{quote(name)}", f"{name}_own"
        if was_ours and name not in wanted:
            database.execute(f"DROP {kind} {path}")
        elif not was_ours and name.lower() in wanted and _is_public(name.lower()):
            database.execute(
                f"CREATE MACRO {quote(own)}{macro}; DROP {kind} {path}"
                if macro
                else f"ALTER {kind} {path} RENAME TO {quote(own)}"
            )
            log.warning("This release has its own %s, so yours is now called %s.", name, own)


def _is_public(name: str) -> bool:
    return f"_internal.{name}" not in sql_files()[name].text
