"""Opening and creating database files, and refusing files that are not ours."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from storyline.database.connection import Database
from storyline.database.migrations import definitions_digest, migrate
from storyline.database.schema import migrations
from storyline.database.sqlfiles import literal
from storyline.errors import StorylineError
from storyline.runtime.resources import Resources
lazy from storyline.runtime.destination import replacing

# BI drivers embed DuckDB 1.4, which cannot open a default 2.0 file.
STORAGE_VERSION = "v1.4.0"
_ATTACHED = "storyline_new_file"


def open_database(path: Path, resources: Resources, *, write: bool = False) -> Database:
    """Open an existing file, upgrading it first if an earlier release wrote it."""
    if not path.exists():
        raise StorylineError(f"There is no database at {path}. `storyline load` creates one.")
    # Look before writing: a file that is not ours stays untouched.
    database = connect_file(path, resources, write=False)
    try:
        version, digest = _format_of(database, path)
    except BaseException:
        database.close()
        raise
    is_current = (version, digest) == (max(migrations()), definitions_digest())
    if is_current and not write:
        return database
    database.close()
    if not is_current:
        with connect_file(path, resources, write=True) as outdated:
            migrate(outdated, version)
    return connect_file(path, resources, write=write)


def create_database(path: Path, resources: Resources) -> None:
    if _log_of(path).exists():
        raise StorylineError(
            f"{_log_of(path)} is left from a database that was moved or deleted. Move it to where "
            "that database is now, or delete it."
        )
    with replacing(path) as draft, connect_file(draft, resources, write=True) as database:
        migrate(database, version=0)


def downloads_folder(path: Path) -> Path:
    """Where `fetch-images` keeps the pictures of the database at `path`."""
    return Path(f"{path.resolve()}.images")


@contextmanager
def attached(database: Database, path: Path) -> Iterator[str]:
    """Create a file that older clients open, and yield its name in SQL."""
    database.execute(
        f"ATTACH {literal(str(path))} AS {_ATTACHED} "
        f"(READ_WRITE, STORAGE_VERSION {literal(STORAGE_VERSION)})"
    )
    try:
        yield _ATTACHED
        # Detaching would hide a full disk.
        database.execute(f"CHECKPOINT {_ATTACHED}")
    finally:
        with suppress(duckdb.Error):
            database.execute(f"DETACH {_ATTACHED}")


def scratch_database(resources: Resources) -> Database:
    """An empty database in memory, with the whole schema."""
    database = _connect(":memory:", resources, write=True)
    migrate(database, version=0)
    return database


def _connect(place: Path | str, resources: Resources, *, write: bool) -> Database:
    configuration: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        "storage_compatibility_version": STORAGE_VERSION,
        "threads": resources.workers,
        "memory_limit": f"{resources.sql_memory}B",
    }
    connection = duckdb.connect(place, read_only=not write, config=configuration)
    # DuckDB's own bar would go to standard output, among the data.
    connection.execute("SET enable_progress_bar = false")
    return Database(connection, resources)


def connect_file(path: Path, resources: Resources, *, write: bool) -> Database:
    try:
        return _connect(path.absolute(), resources, write=write)
    except duckdb.ConnectionException as error:
        raise StorylineError(
            f"Another connection in this program has {path} open. Close it first."
        ) from error
    except duckdb.Error as error:
        raise _refusal(path, str(error)) from error


def _refusal(path: Path, cause: str) -> StorylineError:
    if re.search("lock on file|used by another process|already open in", cause):
        holder = re.search(r"\(PID \d+\)", cause)
        return StorylineError(
            f"Another process{' ' + holder[0] if holder else ''} has {path} open. Close it, and "
            "give BI tools a snapshot: storyline export DB snapshot.duckdb --format duckdb"
        )
    if "WAL" in cause and _log_of(path).exists():
        return StorylineError(
            f"{_log_of(path)} does not fit {path}: it is damaged, or left from another database. "
            "Move it away, and run your last command again."
        )
    # DuckDB takes a CSV, JSON or Parquet file for a request to query it in memory.
    if re.search("not a valid DuckDB|in-memory database|sqlite", cause):
        return _not_ours(path)
    return StorylineError(
        f"{path} cannot be opened as a storyline database: {cause.splitlines()[0]}"
    )


def _log_of(path: Path) -> Path:
    return Path(f"{path}.wal")


def _not_ours(path: Path) -> StorylineError:
    return StorylineError(
        f"{path} is not a storyline database. The first argument is the file that "
        "`storyline load` made, or for `load` a new one."
    )


def _format_of(database: Database, path: Path) -> tuple[int, str]:
    try:
        [(version, digest)] = database.rows("file_format")
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        if database.execute("FROM duckdb_tables() WHERE table_name = 'data_dictionary'"):
            raise StorylineError(
                f"{path} is an exported snapshot. Open it with any DuckDB client; storyline's "
                "commands take the database that it came from."
            ) from error
        raise _not_ours(path) from error
    if version > max(migrations()):
        raise StorylineError(
            f"{path} was written by a newer release (format {version}; this one reads up to "
            f"{max(migrations())}). Upgrade storyline."
        )
    return version, digest
