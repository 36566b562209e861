import polars as pl
import pytest

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from tests.results import assert_same_results, assert_sound, results

GONE = "70000042@N07"
DUMP = generate(240)
PHOTOS = DUMP.photos.with_columns(pl.col("user_id").replace("u0-00003", GONE))
FRIENDS = DUMP.friendships.with_columns(pl.col("user_a", "user_b").replace("u0-00003", GONE))


def test_a_forgotten_user_leaves_no_trace(database, tmp_path, cli):
    theirs = PHOTOS.filter(user_id=GONE)
    pictured = [*theirs["photo_id"][:3], *PHOTOS["photo_id"][:3]]
    for seed, photo_id in enumerate(pictured):
        (tmp_path / f"{photo_id}.jpg").write_bytes(draw("beach", seed))
    PHOTOS.with_columns(
        image_path=pl.when(pl.col("photo_id").is_in(pictured)).then(
            pl.format("{}.jpg", "photo_id")
        ),
        title=pl.when(user_id=GONE).then(pl.format("{} xylophone", "title")).otherwise("title"),
        description=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit(f"Thanks, {GONE}!")),
    ).write_csv(tmp_path / "photos.csv")
    FRIENDS.write_csv(tmp_path / f"friends of {GONE}.csv")
    database.load(tmp_path / "photos.csv", tmp_path / f"friends of {GONE}.csv", topic="t")
    database.build()
    database.personalize(for_user=GONE)
    database.sql("CREATE TABLE mine AS SELECT 1 AS kept", write=True)
    thumbnail = database.sql("FROM thumbnails WHERE photo_id = $id", id=pictured[0]).row(0)[-1]
    database.close()
    assert GONE.encode() in database.path.read_bytes()

    assert database.forget(user=GONE) == len(theirs)

    assert database.status().select("photos", "state").row(0) == (240 - len(theirs), "fresh")
    assert database.sql("SELECT count(*) FROM _internal.image_thumbnails").item() == 3
    assert database.sql("FROM mine").item() == 1
    assert_sound(database)
    cli("export", database.path, tmp_path / "exported", "--format", "csv")
    cli("report", database.path, tmp_path / "report.html")
    for path in [database.path, tmp_path / "report.html", *(tmp_path / "exported").iterdir()]:
        for trace in (GONE.encode(), b"xylophone", thumbnail[-200:]):
            assert trace not in path.read_bytes(), (path, trace)
    # Strings may be compressed in the file, so look at its rows too.
    tables = database.sql("SELECT schema_name || '.' || table_name FROM duckdb_tables()")
    for (table,) in tables.rows():
        query = f"FROM {table} AS whole WHERE regexp_matches(whole::VARCHAR, $trace)"
        assert database.sql(query, trace=f"{GONE}|xylophone").is_empty(), table


def test_forgetting_a_user_equals_never_loading_them(database, tmp_path):
    database.load(PHOTOS, topic="t")
    database.build()
    database.forget(user=GONE)
    without = connect(tmp_path / "without.duckdb")
    without.load(PHOTOS.filter(pl.col("user_id") != GONE), topic="t")
    without.build()
    assert_same_results(results(database), results(without))


def test_forgetting_a_load_or_topic_keeps_what_others_brought(database):
    database.load(PHOTOS[:100], topic="first")
    database.load(PHOTOS[50:150], FRIENDS, topic="first")
    database.load(PHOTOS[120:200], topic="second")
    assert database.forget(load=2) == 20
    assert database.status().select("topic", "photos").rows() == [("first", 100), ("second", 80)]
    assert database.sql("FROM friendships").is_empty()
    assert database.forget(topic="first") == 100
    assert database.status()["topic"].to_list() == ["second"]
    assert_sound(database)


@pytest.mark.parametrize("wrong", [{}, {"user": "nobody"}, {"load": 9}, {"topic": "other"}])
def test_forgetting_what_is_not_there_changes_nothing(database, wrong):
    database.load(PHOTOS, topic="t")
    with pytest.raises(StorylineError):
        database.forget(**wrong)
    assert database.status()["photos"].to_list() == [240]
    assert list(database.path.parent.iterdir()) == [database.path]
