import io
import json
import os
import subprocess
import sys
from datetime import timedelta

import pytest

from storyline import StorylineError
from storyline.demo.generator import generate


@pytest.fixture
def path(database):
    database.load(generate(20).photos, topic="t")
    return database.path


def test_a_query_comes_as_text_a_file_or_standard_input(path, cli, monkeypatch):
    query = "SELECT count(*) AS photos FROM photos"
    path.with_name("query.sql").write_text(query)
    monkeypatch.setattr(sys, "stdin", io.StringIO(query))
    for given in ([query], [path.with_name("query.sql")], []):
        assert cli("sql", path, *given, "--format", "csv").out == "photos\n20\n"


def test_printed_text_stays_text(path, cli):
    query = "SELECT '=1+1' AS a, '[red]' || chr(27) AS b, -1 AS c, 'nan'::DOUBLE AS d"
    assert cli("sql", path, query, "--format", "csv").out.splitlines()[1].startswith("'=1+1,")
    table = cli("sql", path, query).out
    assert "[red]" in table
    assert "\x1b" not in table
    printed = json.loads(cli("sql", path, query, "--format", "json").out)
    assert printed == [{"a": "=1+1", "b": "[red]\x1b", "c": -1, "d": None}]


def test_output_is_utf8_in_any_locale(path):
    command = [
        sys.executable,
        "-m",
        "storyline",
        "sql",
        path,
        "SELECT chr(33487) AS a",
        "--format",
        "csv",
    ]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert run.stdout.decode().split() == ["a", "苏"]


def test_a_bad_query_is_one_line(path, cli):
    last = cli("sql", path, "SELECT nothing_here FROM photos", fails=True).err.splitlines()[-1]
    assert last.startswith("Error:")


def test_of_several_queries_the_last_is_shown(path, database):
    assert database.sql("FROM photos; SELECT 2").item() == 2


def test_intervals_reach_polars(path, database):
    assert database.sql("SELECT INTERVAL 90 MINUTE AS gap").item() == timedelta(minutes=90)


def test_a_plain_query_imports_no_heavy_library(path):
    command = [sys.executable, "-X", "importtime", "-m", "storyline", "sql", path, "SELECT 1"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert not imported & {"numpy", "polars", "pyarrow", "numba", "sklearn", "sqlglot", "torch"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELEC 1", "syntax error"),
        ("FROM fotos", "fotos does not exist"),
        ("FROM what_follows('t', 'beech', TIME '12:00')", "^Topic 't' has no codeword 'beech'"),
    ],
)
def test_a_faulty_query_raises_our_error(database, query, cause):
    database.load(generate(40).photos, topic="t")
    with pytest.raises(StorylineError, match=cause):
        database.sql(query)


def test_a_frame_is_a_table_for_one_query(database):
    photos = generate(40).photos
    database.load(photos, topic="t")
    query = "SELECT count(*) FROM photos SEMI JOIN chosen USING (photo_id) WHERE lat > $south"
    for frame in (photos[:3], photos[:3].to_arrow()):
        assert database.sql(query, chosen=frame, south=0).item() == 3
    with pytest.raises(StorylineError, match="chosen does not exist"):
        database.sql("FROM chosen")


def test_the_version_is_printed(cli):
    assert cli("--version").out.startswith("storyline 0.")
