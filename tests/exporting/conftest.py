import json
import os
import subprocess
from datetime import datetime, timedelta

import polars as pl
import pytest

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from tests.exporting.samples import AWKWARD_TEXTS, LONER, OTHER_TOPIC, RARE_PLACE, SECRET_FOLDER

OLD_CLIENT = """
import duckdb, json, sys
assert duckdb.__version__ == "1.4.2", duckdb.__version__
connection = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([connection.execute(q).fetchall() for q in json.load(sys.stdin)], default=str))
"""


def loner_photos():
    places = ["station", RARE_PLACE, "fireworks", RARE_PLACE] * 2
    return pl.DataFrame(
        {
            "photo_id": [f"lonerphoto{index}" for index in range(8)],
            "user_id": LONER,
            "album_id": "loneralbum",
            "taken_at": [datetime(2021, 5, 1, 9, 0, 17) + timedelta(hours=n) for n in range(8)],
            "title": "Zebediah birthday",
            "tags": "zebediah",
            "license": "© Zebediah",
            "activity": places,
            "lat": 48.123456,
            "lon": 11.654321,
        }
    )


@pytest.fixture(scope="session")
def source_path(tmp_path_factory):
    """Two topics, with a loner, awkward text, pictures, social ties and rows that are set aside."""
    folder = tmp_path_factory.mktemp(SECRET_FOLDER)
    dump = generate(500, users=20)
    photos = pl.concat([dump.photos, loner_photos()], how="diagonal_relaxed")
    for index in range(4):
        (folder / f"picture{index}.jpg").write_bytes(draw("beach", index) if index else b"broken")
    row = pl.int_range(pl.len())
    photos.with_columns(
        image_url=pl.format("https://photos.example/{}.jpg", "photo_id"),
        image_path=pl.when(row < 4).then(pl.format("picture{}.jpg", row)),
        original=pl.format(f"{folder}/raw files/{{}}.cr2", "photo_id"),
        privacy=pl.when(row == 9).then(pl.lit("private")),
    ).write_parquet(folder / "dump.parquet")
    members = dump.photos.select("user_id", group_id=pl.lit("secretgroup")).unique().sort("user_id")

    with connect(folder / "source.duckdb", threads=1) as database:
        database.load(folder / "dump.parquet", topic="sea", codeword="activity", keep=["original"])
        database.load(generate(200, users=6, seed=1).photos, topic=OTHER_TOPIC)
        database.load(dump.friendships)
        database.load(members.head(4))
        database.build()
        # Loaders tidy some of these away, but `storyline sql --write` can store anything.
        for photo_id, text in zip(dump.photos["photo_id"][10:], AWKWARD_TEXTS, strict=False):
            change = "UPDATE photos SET description = $text WHERE photo_id = $photo_id"
            database.sql(change, write=True, text=text, photo_id=photo_id)
        database.sql(
            "UPDATE builds SET settings = json_merge_patch(settings, {image_model: $path}::JSON);"
            "CREATE TABLE notes AS SELECT user_id, 'met them' AS note FROM users",
            write=True,
            path=str(folder / "models" / "mine"),
        )
    return folder / "source.duckdb"


@pytest.fixture(scope="session")
def snapshot(source_path, tmp_path_factory):
    path = tmp_path_factory.mktemp("snapshot") / "snapshot.duckdb"
    with connect(source_path, threads=1) as database:
        database.export(path)
    return path


@pytest.fixture
def source(source_path):
    with connect(source_path) as database:
        yield database


@pytest.fixture
def old_client():
    """Runs queries on a file with DuckDB 1.4.2, the oldest that we promise. Returns their rows."""
    python = os.environ.get("STORYLINE_OLD_DUCKDB")
    if not python:
        pytest.skip("STORYLINE_OLD_DUCKDB is not set")

    def run(path, queries):
        finished = subprocess.run(
            [python, "-I", "-c", OLD_CLIENT, path],
            input=json.dumps(queries),
            capture_output=True,
            text=True,
        )
        assert finished.returncode == 0, finished.stderr
        return json.loads(finished.stdout)

    return run
