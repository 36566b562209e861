import sqlite3
import subprocess
import sys

import duckdb
import pytest

from storyline import StorylineError, connect
from storyline.database import files, migrations
from storyline.demo.generator import generate

PHOTOS = generate(40).photos


@pytest.fixture
def loaded(database):
    database.load(PHOTOS, topic="t")
    return database


def make_text(path):
    path.write_text("photo_id,user_id\n1,2\n")


def make_foreign(path):
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE photos AS SELECT 1 AS id")


def make_sqlite(path):
    with sqlite3.connect(path) as connection:
        connection.execute("CREATE TABLE photos (id)")


def make_newer(path):
    with connect(path) as database:
        database.load(PHOTOS, topic="t")
        database.sql("INSERT INTO _internal.migrations VALUES (999, '2030-01-01')", write=True)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.duckdb", make_text, "storyline database"),
        ("a.csv", make_text, "storyline database"),
        ("a.duckdb", lambda path: path.touch(), "storyline database"),
        ("a.duckdb", make_foreign, "storyline database"),
        ("a.duckdb", make_sqlite, "storyline database"),
        ("a.duckdb", make_newer, "newer release"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_untouched(tmp_path, cli, name, make, cause):
    PHOTOS.write_csv(tmp_path / "photos.csv")
    path = tmp_path / name
    make(path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for command in (["load", path, tmp_path / "photos.csv"], ["build", path], ["status", path]):
        assert cause in cli(*command, fails=True).err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "command",
    [
        "build",
        "status",
        "check",
        "sql select --write",
        "forget --user u",
        "rename event a b",
        "export out",
        "report out.html",
        "predict --album a",
        "segment --album a",
        "order --album a",
        "summarize --album a",
        "personalize --month 3",
        "evaluate moves",
        "fetch-images",
    ],
)
def test_a_mistyped_path_creates_nothing(tmp_path, cli, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    name, *rest = command.split()
    assert "no database at" in cli(name, "typo.duckdb", *rest, fails=True).err
    assert list(tmp_path.iterdir()) == []


def test_another_process_holding_the_file_is_explained(loaded, cli):
    script = "import duckdb, sys; c = duckdb.connect(sys.argv[1], True); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, loaded.path], **pipes) as holder:
        holder.stdout.readline()
        message = cli("build", loaded.path, fails=True).err
        holder.communicate(b"\n")
    assert "Another process" in message
    assert "--format duckdb" in message


def with_migrations(monkeypatch, *texts):
    known = migrations.migrations()
    later = dict(enumerate(texts, max(known) + 1))
    for module in (migrations, files):
        monkeypatch.setattr(module, "migrations", lambda: known | later)


def test_an_older_file_is_migrated_once(loaded, monkeypatch):
    with_migrations(monkeypatch, "CREATE TABLE later AS SELECT count(*) AS photos FROM photos")
    for _ in range(2):
        assert loaded.sql("FROM later").item() == len(PHOTOS)
        loaded.close()


def test_a_migration_that_fails_midway_changes_nothing(loaded, monkeypatch):
    with_migrations(monkeypatch, "DELETE FROM photos", "DROP TABLE builds; SELECT error('broken')")
    with pytest.raises(duckdb.Error, match="broken"):
        loaded.status()
    monkeypatch.undo()
    assert loaded.status()["photos"].to_list() == [len(PHOTOS)]


def test_sql_is_read_only_unless_asked(loaded):
    with pytest.raises(StorylineError, match="--write"):
        loaded.sql("DELETE FROM photos")
    loaded.sql("CREATE TABLE mine AS SELECT $value AS value", write=True, value=3)
    assert loaded.sql("FROM mine").item() == 3


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_log_that_is_left_from_another_database_is_named(loaded, is_deleted):
    log = loaded.path.with_name(f"{loaded.path.name}.wal")
    with duckdb.connect(loaded.path.with_name("other.duckdb")) as other:
        other.execute("CREATE TABLE photos AS SELECT 1 AS id")
        log.write_bytes(loaded.path.with_name("other.duckdb.wal").read_bytes())
    if is_deleted:
        loaded.path.unlink()
    with pytest.raises(StorylineError, match=r"\.wal .* Move it"):
        loaded.load(PHOTOS, topic="t")
    log.unlink()
    loaded.load(PHOTOS, topic="t")
