"""Brings a file's tables (schema/) and its views and macros (sql/) up to this release."""

from graphlib import TopologicalSorter
from hashlib import sha256

from storyline.database.connection import Database
from storyline.database.schema import migrations
from storyline.database.sqlfiles import SqlFile, sql_files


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
        needs = {name: sorted(file.reads & files.keys()) for name, file in files.items()}
        for name in TopologicalSorter(needs).static_order():
            database.run(name)
        database.run("record_definitions", digest=definitions_digest())
