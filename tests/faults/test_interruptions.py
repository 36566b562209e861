"""Commands are killed, interrupted or starved of disk; a rerun must give the unbroken result.

STORYLINE_KILLS sets how many kills each command gets.
"""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from tests.results import assert_same_results, assert_sound, results

KILLS = int(os.environ.get("STORYLINE_KILLS", "2"))
COMMANDS = {
    "load": ["load", "db.duckdb", "../more.csv", "--topic", "t"],
    "build": ["build", "db.duckdb"],
    "export": ["export", "db.duckdb", "exported"],
}


def start(name, folder, **options):
    command = [sys.executable, "-m", "storyline", *COMMANDS[name]]
    return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, **options)


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """A folder as it stands before each command, and after them all; and how long each takes."""
    root = tmp_path_factory.mktemp("faults")
    more = generate(1500, seed=1).photos.with_row_index()
    for index in range(40):
        (root / f"{index}.jpg").write_bytes(draw(more["activity"][index], index))
    pictures = pl.when(pl.col("index") < 40).then(pl.format("{}.jpg", "index"))
    more.with_columns(image_path=pictures).drop("index").write_csv(root / "more.csv")
    (root / "done").mkdir()
    with connect(root / "done/db.duckdb") as database:
        database.load(generate(300).photos, topic="t", codeword="activity")
        database.build()
        database.export(root / "done/exported")
    seconds = {}
    for name in COMMANDS:
        shutil.copytree(root / "done", root / name)
        started = time.monotonic()
        unbroken = start(name, root / "done")
        assert unbroken.wait() == 0, unbroken.stderr.read()
        seconds[name] = time.monotonic() - started
    return root, seconds, results(connect(root / "done/db.duckdb"))


@pytest.fixture
def folder(stages, name):
    copy = shutil.copytree(stages[0] / name, stages[0] / "broken")
    yield copy
    shutil.rmtree(copy)


def assert_recovers(name, folder, stages, cli, monkeypatch):
    root, _, expected = stages
    database = connect(folder / "db.duckdb")
    assert_sound(database)
    loaded = database.status()["photos"].item()
    assert loaded == 1800 or (name == "load" and loaded == 300)
    database.close()
    exports = [sorted(os.listdir(each / "exported")) for each in (folder, root / "done")]  # noqa: PTH208
    assert exports[0] == exports[1]

    monkeypatch.chdir(folder)
    for command in list(COMMANDS)[list(COMMANDS).index(name) :]:
        cli(*COMMANDS[command])
    assert_same_results(results(database), expected)
    assert_sound(database)
    assert sorted(path.name for path in folder.iterdir()) == ["db.duckdb", "exported"]
    for path in (root / "done/exported").glob("fact_*.parquet"):
        tables = [
            pl.read_parquet(each).drop("seconds", strict=False)
            for each in (path, folder / "exported" / path.name)
        ]
        assert_frame_equal(*tables, check_row_order=False)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(
    ("sent", "trial"), [(signal.SIGINT, -1), *((signal.SIGKILL, n) for n in range(KILLS))]
)
def test_a_signal_at_a_random_moment(name, sent, trial, folder, stages, cli, monkeypatch):
    process = start(name, folder)
    time.sleep(random.Random(f"{name}{trial}").uniform(0.3, 1) * stages[1][name])
    process.send_signal(sent)
    process.communicate()
    assert_recovers(name, folder, stages, cli, monkeypatch)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_disk_that_takes_no_more(name, folder, stages, cli, monkeypatch):
    limit = (20_000, 20_000)
    process = start(
        name, folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    message = process.communicate()[1]
    assert process.returncode == 1
    assert "Traceback" not in message
    assert "File too large" in message
    assert_recovers(name, folder, stages, cli, monkeypatch)


def test_ctrl_c_ends_a_long_query_without_a_traceback(database):
    database.load(generate(20).photos, topic="t")
    endless = "SELECT sum(hash(number)) FROM range(1e15::BIGINT) AS numbers (number)"
    command = [sys.executable, "-m", "storyline", "sql", database.path, endless]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        assert "storyline build" in process.stderr.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1].strip(), process.returncode) == ("", 130)
    finally:
        process.kill()
