import shutil
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from storyline import StorylineError, connect
from storyline.publishing.exporting import flat
from storyline.runtime import destination

FILES = ["out.parquet", "out.csv", "out.xlsx", "out.duckdb", "out.gexf", "out.graphml"]

KILLED_EXPORT = """
import os, pathlib, signal, sys
from storyline import connect
from storyline.runtime import destination
from storyline.publishing.exporting import flat

def then_die(function):
    def run(*arguments):
        function(*arguments)
        os.kill(os.getpid(), signal.SIGKILL)
    return run

if sys.argv[3] == "writing":
    flat.write_parquet = then_die(flat.write_parquet)
else:
    destination._exchange = lambda *_folders: False
    pathlib.Path.rename = then_die(pathlib.Path.rename)
connect(sys.argv[1]).export(sys.argv[2], table=["users", "codewords"])
"""


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def export(source, path, **options):
    is_graph = path.suffix in (".gexf", ".graphml")
    source.export(path, **options, **({} if is_graph else {"table": "codewords"}))


@pytest.mark.parametrize("name", FILES)
def test_our_file_is_replaced(source, tmp_path, name):
    export(source, tmp_path / name)
    (tmp_path / name).chmod(0o640)
    earlier = (tmp_path / name).read_bytes()
    export(source, tmp_path / name, topic="sea")
    assert (tmp_path / name).read_bytes() != earlier
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o640
    assert {path.name for path in tmp_path.iterdir()} <= {name, f".{name}.storyline-export"}


@pytest.mark.parametrize("name", ["out", "out.csv", "out.duckdb", "out.gexf", "out.xlsx"])
def test_what_the_first_release_wrote_is_replaced(source, tmp_path, name):
    shutil.unpack_archive(Path(__file__).with_name("exports_of_0.1.zip"), tmp_path)
    earlier = contents(tmp_path)
    export(source, tmp_path / name)
    assert contents(tmp_path) != earlier


@pytest.mark.parametrize("name", [*FILES, "out"])
def test_another_s_file_is_kept(source, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(StorylineError, match=r"not written by|is a file"):
        export(source, tmp_path / name)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("name", ["out.csv", "out.gexf", "out.xlsx"])
def test_an_edited_export_is_kept(source, tmp_path, name):
    path = tmp_path / name
    export(source, path)
    if path.suffix == ".xlsx":
        openpyxl.load_workbook(path).save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"beach", b"shore"))
    with pytest.raises(StorylineError, match="has been changed"):
        export(source, path)


def test_no_storyline_database_is_replaced(source_path, tmp_path):
    own, other = (shutil.copy(source_path, tmp_path / name) for name in ("a.duckdb", "b.duckdb"))
    (tmp_path / "link.duckdb").symlink_to(own)
    before = contents(tmp_path)
    with connect(own) as database:
        for path in (own, tmp_path / "link.duckdb", tmp_path):
            with pytest.raises(StorylineError, match="the database"):
                database.export(path)
        with pytest.raises(StorylineError, match="not written by"):
            database.export(other)
    assert contents(tmp_path) == before


def test_another_s_folder_and_the_current_one_are_refused(source, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    with pytest.raises(StorylineError, match="Name a new one"):
        source.export(".")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out" / "thesis.txt").write_text("mine")
    with pytest.raises(StorylineError, match="did not write"):
        source.export("out")
    assert contents(tmp_path) == {"out/thesis.txt": b"mine"}


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_folder_loses_our_old_files_and_keeps_the_user_s(
    source, tmp_path, monkeypatch, can_exchange
):
    if not can_exchange:
        monkeypatch.setattr(destination, "_exchange", lambda *_folders: False)
    out = tmp_path / "out"
    source.export(out, table=["users", "photos"], format="csv")
    (out / "charts").mkdir()
    (out / "charts" / "one.png").write_text("chart")
    (out / "users.csv").write_text("edited")
    for _ in range(2):
        source.export(out, table="topics")
    assert contents(out).keys() == {
        ".storyline-export", "charts/one.png", "users.csv", "topics.parquet",
        "data_dictionary.parquet",
    }  # fmt: skip
    before = contents(tmp_path)
    with pytest.raises(StorylineError, match=r"users\.csv was not written"):
        source.export(out, table="users", format="csv")
    assert contents(tmp_path) == before
    assert before["out/users.csv"] == b"edited"


def test_a_failure_leaves_the_earlier_export(source, tmp_path, monkeypatch):
    def fail(*_arguments):
        raise OSError("No space left on device")

    source.export(tmp_path / "out", table="topics")
    before = contents(tmp_path)
    monkeypatch.setattr(flat, "write_parquet", fail)
    with pytest.raises(OSError, match="No space"):
        source.export(tmp_path / "out", table="users")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("moment", ["writing", "between two renames"])
def test_a_killed_export_shows_no_part_and_the_next_cleans_up(source, tmp_path, moment):
    out = tmp_path / "out"
    source.export(out, table="topics")
    (out / "mine.txt").write_text("mine")
    before = contents(out)
    killed = subprocess.run([sys.executable, "-c", KILLED_EXPORT, source.path, out, moment])
    assert killed.returncode == -signal.SIGKILL
    assert contents(out) == (before if moment == "writing" else {})
    source.export(out, table="topics")
    assert contents(out) == before
    assert list(tmp_path.iterdir()) == [out]


def test_two_exports_do_not_share_a_destination(source, tmp_path):
    with destination.work_folder(tmp_path / "out") as work:
        with pytest.raises(StorylineError, match="Another run"):
            source.export(tmp_path / "out")
        assert work.is_dir()
