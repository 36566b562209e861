"""Brings a file's tables (schema/) and its views and macros (sql/) up to this release."""

import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256

from storyline.database.connection import Database
from storyline.database.sqlfiles import PACKAGE, SqlFile, sql_files


@dataclass(frozen=True)
class Migration:
    version: int
    text: str


@cache
def migrations() -> list[Migration]:
    return [
        Migration(int(path.stem.partition("_")[0]), path.read_text(encoding="utf-8"))
        for path in sorted((PACKAGE / "schema").glob("*.sql"))
    ]


def table_names() -> set[tuple[str, str]]:
    """The schema and name of every table that a migration creates."""
    script = "\n".join(migration.text for migration in migrations())
    created = re.findall(r"^CREATE TABLE (?:(\w+)\.)?(\w+)", script, re.MULTILINE)
    return {(schema or "main", name) for schema, name in created}


def definitions() -> dict[str, SqlFile]:
    return {name: file for name, file in sql_files().items() if file.is_definition}


def definitions_digest() -> str:
    return sha256("".join(file.text for file in definitions().values()).encode()).hexdigest()


def migrate(database: Database, version: int) -> None:
    """Apply what comes after `version`. A failure leaves the file as its release wrote it."""
    with database.transaction():
        for migration in migrations():
            if migration.version > version:
                database.execute(migration.text)
                database.run("record_migration", version=migration.version)
        files = definitions()
        needs = {name: sorted(file.reads & files.keys()) for name, file in files.items()}
        for name in TopologicalSorter(needs).static_order():
            database.run(name)
        database.run("record_definitions", digest=definitions_digest())
