"""A build that revisits only the people of a new dump equals one that does everything again."""

import shutil
from datetime import timedelta

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.demo.generator import generate
from storyline.pipeline import build
from storyline.pipeline.plan import plan
from storyline.pipeline.step import Kind
from tests.results import RESULTS, assert_sound

MENDED = [each.step.name for each in plan() if each.step.kind is Kind.EXTEND]
SUMS = ["codewords", "codeword_stats", "events", "event_captions", "album_photos", "visits"]
SETTINGS = {"descriptors": "activity,text,position", "time_step": 240}

ALL = generate(900, users=15).photos
USERS = ALL["user_id"].unique().sort()
OWN_ALBUM = dict(ALL.select("user_id", "album_id").rows())


def dump():
    """User 0 is new. 1 adds to old outings, and 2 to an album of 3. 4 adds what shows a stamp."""
    user, album, turn = pl.col("user_id"), pl.col("album_id"), pl.int_range(pl.len())
    is_shared = (user == USERS[2]) & (album == OWN_ALBUM[USERS[2]])
    photos = ALL.with_columns(
        pl.when(turn % 9 > 0).then(pl.col("lat", "lon")),
        album_id=pl.when(is_shared)
        .then(pl.lit(OWN_ALBUM[USERS[3]]))
        .when(user != USERS[1])
        .then(album),
        is_late=(user == USERS[0]) | ((user == USERS[1]) & (turn % 3 == 0)) | is_shared,
    )
    first = photos.filter(user_id=USERS[4]).head(1).with_columns(album_id=pl.lit("stamped"))
    stamped = pl.concat([first] * 8).with_columns(
        photo_id=pl.format("stamped {}", turn),
        taken_at=pl.col("taken_at") + timedelta(days=500) + pl.duration(minutes=turn),
        title=pl.lit("Fish at the market"),
        is_late=turn > 2,
    )
    return pl.concat([photos, stamped])


def found(database):
    queries = {name: f"SELECT {columns} FROM {name}" for name, columns in RESULTS.items()}
    queries |= {name: f"FROM {name}" for name in [*SUMS, "_internal.photo_texts"]}
    return {name: database.sql(f"{query} ORDER BY ALL") for name, query in queries.items()}


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """A built file into which more photos have been loaded, in two loads that repeat some."""
    photos = dump()
    early, late = photos.filter(is_late=False), photos.filter("is_late")
    with connect(tmp_path_factory.mktemp("grown") / "grown.duckdb") as database:
        database.load(early, topic="t", keep=["activity"])
        database.build(settings=SETTINGS)
        for part in (late[::2], pl.concat([late[1::2], early.filter(user_id=USERS[5])])):
            database.load(part, topic="t", keep=["activity"])
    return database.path


@pytest.fixture
def revisited(monkeypatch):
    """The users whose photos `photo_texts` saw in each build."""
    seen, run_step = [], build.run_step

    def spy(topic, planned, **options):
        if planned.step.name == "photo_texts":
            is_narrow = topic.parameters["first_load"] is not None
            seen.append(set(topic.frame("revisited_photos")["user_id"]) if is_narrow else "all")
        return run_step(topic, planned, **options)

    monkeypatch.setattr(build, "run_step", spy)
    return seen


def test_it_equals_applying_the_model_to_all_photos(grown, tmp_path, revisited):
    narrow, afresh = (connect(shutil.copy(grown, tmp_path / name)) for name in ("one", "other"))
    stamp = "SELECT count(*) FROM _internal.photo_texts WHERE caption = 'Fish at the market'"
    assert narrow.sql(stamp).item() == 3
    assert set(narrow.build()["reason"]) == {"new data"}
    assert narrow.sql(stamp).item() == 0
    assert revisited == [set(USERS[:6])]

    # As if no row had been kept. The models stay, since their own steps are not redefined.
    afresh.sql("UPDATE _internal.pending_changes SET first_load = NULL", write=True)
    for step in plan():
        for table in step.step.writes if step.step.name in MENDED else ():
            afresh.sql(f"DELETE FROM _internal.{table}", write=True)
    afresh.build()
    assert revisited[1:] == ["all"]
    expected = found(afresh)
    for name, rows in found(narrow).items():
        assert len(rows), name
        assert_frame_equal(rows, expected[name], abs_tol=1e-6)
    assert_sound(narrow)
    afresh.close()


def test_a_changed_photo_among_the_new_ones_has_all_looked_at(grown, database, revisited):
    shutil.copy(grown, database.path)
    moved = dump().filter(user_id=USERS[9]).head(1).with_columns(user_id=pl.lit(USERS[10]))
    database.load(moved, topic="t", keep=["activity"])
    database.build()
    assert revisited == ["all"]
    assert_sound(database)
