"""Loads an export into real servers, on sockets of their own. STORYLINE_SERVERS=1 turns this on.

It needs the programs of PostgreSQL and MariaDB on the PATH.
"""

import json
import os
import shutil
import subprocess
import time
from tempfile import TemporaryDirectory

import pytest

from tests.exporting.samples import tables_of

pytestmark = pytest.mark.skipif("STORYLINE_SERVERS" not in os.environ, reason="needs servers")

# The servers refuse to run as root.
OWNER = {"user": os.getuid() or "nobody", "cwd": "/", "shell": True}

# How to make a server's folder, start it, talk to it, and have it print a row as JSON.
SERVERS = {
    "postgres": (
        "initdb -U me -E UTF8 -A trust {0}/data",
        "postgres -D {0}/data -k {0} -h ''",
        "psql -U me -qAt -h {0} postgres",
        'SELECT to_json("{table}") FROM "{table}"',
    ),
    "mysql": (
        "mariadb-install-db --no-defaults --datadir={0}/data",
        "mariadbd --no-defaults --datadir={0}/data --socket={0}/socket --skip-networking",
        "mariadb --no-defaults -Nr --local-infile -S {0}/socket test",
        "SET NAMES utf8mb4; SELECT json_object({pairs}) FROM `{table}`",
    ),
}


@pytest.fixture
def home():
    with TemporaryDirectory() as folder:
        shutil.chown(folder, OWNER["user"])
        yield folder


@pytest.mark.parametrize("dialect", SERVERS)
def test_a_server_holds_the_values_of_the_parquet_files(source, tmp_path, home, dialect):
    source.export(tmp_path / "csv", format="csv", ddl=dialect)
    source.export(tmp_path / "parquet")
    *commands, select = SERVERS[dialect]
    make, start, client = (each.format(home) for each in commands)

    def run(script, check=True):
        options = {"cwd": tmp_path / "csv", "capture_output": True, "shell": True, "check": check}
        return subprocess.run(client, input=script.encode(), **options).stdout.decode()

    subprocess.run(make, check=True, **OWNER)
    server = subprocess.Popen(f"exec {start}", **OWNER)
    try:
        while not run("SELECT 1", check=False) and server.poll() is None:
            time.sleep(0.5)
        for script in ("schema.sql", "load.sql"):
            run((tmp_path / "csv" / script).read_text())
        for table, frame in tables_of(tmp_path / "parquet").items():
            pairs = ", ".join(f"'{name}', `{name}`" for name in frame.columns)
            lines = run(select.format(table=table, pairs=pairs)).split("\n")[:-1]
            found = [[*json.loads(line).values()] for line in lines]
            assert typed(found, frame) == typed(frame.rows(), frame), table
    finally:
        server.terminate()
        server.wait()


def typed(rows, frame):
    def value(given, kind):
        parse = getattr(kind, "fromisoformat", kind)
        return given if given is None or type(given) is kind else parse(given)

    kinds = frame.schema.to_python().values()
    return sorted(([*map(value, row, kinds, strict=False)] for row in rows), key=str)
