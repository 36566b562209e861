"""Commands are killed, interrupted or starved of disk; a rerun must give the unbroken result.

STORYLINE_KILLS sets how many signals each command gets.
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
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.database.connection import Database
from storyline.demo.generator import generate
from tests.results import assert_same_results, assert_sound, results

KILLS = int(os.environ.get("STORYLINE_KILLS", "1"))
FORGOTTEN = "u1-00001"
COMMANDS = [
    ["load", "db.duckdb", "../more.csv", "--topic", "t"],
    ["build", "db.duckdb"],
    ["forget", "db.duckdb", "--user", FORGOTTEN],
    ["export", "db.duckdb", "exported", "--table", "fact_move", "--table", "fact_photo_event"],
]

# The moment is counted in statements, so it does not depend on how busy the machine is.
SIGNALLED = """
import itertools, os, sys, threading
from storyline.cli import run
from storyline.database.connection import Database

sent, moment = map(int, sys.argv[1:3])
execute, counter = Database.execute, itertools.count()

def counted(*arguments, **parameters):
    if next(counter) == moment:
        threading.Timer(0.002, os.kill, [os.getpid(), sent]).start()
    return execute(*arguments, **parameters)

Database.execute = counted
del sys.argv[1:3]
run()
"""


def state(folder):
    """What a user would find there."""
    found = results(connect(folder / "db.duckdb"))
    return found, {path.name: pl.read_parquet(path) for path in folder.glob("exported/fact*")}


def is_same(first, second):
    try:
        assert_same_results(first[0], second[0])
        assert first[1].keys() == second[1].keys()
        for name, table in first[1].items():
            assert_frame_equal(table, second[1][name])
    except AssertionError:
        return False
    return True


def starve(command):
    limit = (2_000, 2_000)
    finished = subprocess.run(
        [sys.executable, "-B", "-m", "storyline", *command],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
    )
    assert finished.returncode == 1
    assert "Traceback" not in finished.stderr
    assert "File too large" in finished.stderr


def test_a_broken_command_changes_all_or_nothing_and_can_be_run_again(tmp_path, cli, monkeypatch):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    whole.mkdir()
    generate(100, seed=1).photos.write_csv(tmp_path / "more.csv")
    with connect(whole / "db.duckdb") as database:
        database.load(generate(120).photos, topic="t", codeword="activity")
        database.build()
        database.export(whole / "exported", table="fact_move")
    shutil.copytree(whole, broken)
    statements, execute = [], Database.execute
    monkeypatch.setattr(
        Database, "execute", lambda *text, **bound: statements.append(1) or execute(*text, **bound)
    )

    before = state(whole)
    for number, command in enumerate(COMMANDS):
        monkeypatch.chdir(whole)
        statements.clear()
        cli(*command)
        moments = random.Random(number).choices(
            range(len(statements) // 4, len(statements)), k=KILLS
        )
        after = state(whole)
        assert not is_same(before, after)

        monkeypatch.chdir(broken)
        starve(command)
        assert is_same(state(broken), before), command
        is_done = False
        for trial, moment in enumerate(moments):
            sent = signal.SIGINT if (number + trial) % 4 == 3 else signal.SIGKILL
            arguments = [sys.executable, "-c", SIGNALLED, str(sent.value), str(moment), *command]
            message = subprocess.run(arguments, capture_output=True, text=True).stderr
            assert "Traceback" not in message, message
            found = state(broken)
            if is_done := is_same(found, after):
                break
            assert is_same(found, before), (command, moment)
        # Nobody can be forgotten twice.
        if not (is_done and FORGOTTEN in command):
            cli(*command)
        assert is_same(state(broken), after), command
        before = after
    assert_sound(connect(broken / "db.duckdb"))
    assert sorted(path.name for path in broken.iterdir()) == ["db.duckdb", "exported"]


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
