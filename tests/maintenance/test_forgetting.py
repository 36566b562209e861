import re

import polars as pl
import pytest

from storyline import StorylineError
from storyline.demo.pictures import draw
from tests.exporting.samples import stored_text
from tests.maintenance.samples import FRIENDS, GONE, PHOTOS, SETTINGS, THEIR_HOUSE
from tests.results import assert_same_results, assert_sound, results


def test_a_forgotten_user_leaves_no_trace(database, tmp_path):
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

    assert database.status().select("photos", "state").row(0) == (
        len(PHOTOS) - len(theirs),
        "fresh",
    )
    assert database.sql("SELECT count(*) FROM _internal.image_thumbnails").item() == 3
    assert database.sql("FROM mine").item() == 1
    assert_sound(database)
    assert thumbnail[-200:] not in database.path.read_bytes()
    assert not re.search(f"{GONE}|xylophone", stored_text(database.path))


def test_forgetting_a_user_equals_never_loading_them(built, database):
    built.forget(user=GONE)
    database.load(PHOTOS.filter(pl.col("user_id") != GONE), topic="t", codeword="activity")
    database.build(settings=SETTINGS)
    assert_same_results(results(built), results(database))


def test_names_that_were_given_outlast_the_forgetting_of_a_few_photos(built):
    few = PHOTOS.filter(user_id="u0-00005")[:3].with_columns(pl.col("photo_id", "user_id") + "x")
    built.load(few, topic="t", codeword="activity")
    built.sql(
        """INSERT INTO _internal.user_names BY NAME
        SELECT topic, 'codeword' AS kind, codeword_id AS id, 'my ' || label AS name FROM codewords
        UNION ALL SELECT topic, 'event', event_id, 'my ' || name FROM events""",
        write=True,
    )
    before = results(built)["photo_codewords"]
    assert built.forget(user="u0-00005x") == 3
    assert built.status()["unused_edits"].item() is None
    assert results(built)["photo_codewords"].equals(before)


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


def test_forgetting_what_is_not_there_changes_nothing(built):
    for wrong in ({}, {"user": "nobody"}, {"load": 9}, {"topic": "other"}):
        with pytest.raises(StorylineError):
            built.forget(**wrong)
    assert built.status()["photos"].to_list() == [len(PHOTOS)]
    assert list(built.path.parent.iterdir()) == [built.path]


MENTIONS = [
    "{id} {id} {id},{id}",
    "{id}{id}",
    "https://flickr.com/photos/70000042%40N07/1",
    "https://t.example/?to=flickr.com%2Fphotos%2F70000042%2540N07%2F1",
    "70000042n07",
    "70000042_N07.jpg",
    "70000042-n07-2 70000042\N{FULLWIDTH COMMERCIAL AT}N07",
    "感谢{id}的照片",
]


def test_every_spelling_of_an_id_goes_from_what_others_have(database):
    texts = [each.format(id=GONE) for each in MENTIONS]
    others = PHOTOS.filter(pl.col("user_id") != GONE)[: len(texts)].with_columns(
        **{name: pl.Series(texts) for name in ("title", "album_id", "note")},
        image_url=pl.Series([f"https://img.example/{text.replace(' ', '/')}" for text in texts]),
    )
    database.load(PHOTOS.filter(user_id=GONE), others, topic="t", keep=["note"])
    database.load(pl.DataFrame({"user_id": "u0-00001", "group_id": f"fans-of-{GONE}"}))
    database.forget(user=GONE)
    albums = database.sql("SELECT DISTINCT album_id FROM _internal.source_albums")
    assert len(albums) == len(texts)
    database.close()
    assert "70000042" not in stored_text(database.path)


def test_other_ids_stay_and_what_cannot_be_changed_is_named(database, caplog):
    database.load(PHOTOS.with_columns(description=pl.lit(f"1{GONE}, {GONE}1")), topic="t")
    database.sql(f"CREATE TABLE mine AS SELECT '{GONE}' AS friend", write=True)
    database.forget(user=GONE)
    assert "not ours to change: mine.friend." in caplog.text
    assert set(database.sql("FROM photos")["description"]) == {f"1{GONE}, {GONE}1"}


def test_a_plain_name_goes_only_where_it_must_be_the_person(database):
    photos = PHOTOS[:3].with_columns(
        user_id=pl.Series(["anna", "ben", "ben"]),
        title=pl.Series(["", "anna sings", "flickr.com/photos/anna/1"]),
        image_url=pl.Series(["", "https://img.example/annals/1", "https://img.example/anna/1"]),
    )
    database.load(photos, topic="t")
    database.forget(user="anna")
    assert database.sql("SELECT title, image_url FROM photos ORDER BY title").rows() == [
        ("anna sings", "https://img.example/annals/1"),
        ("flickr.com/[forgotten]/1", None),
    ]


@pytest.mark.parametrize(("name", "has_others"), [(GONE, False), ("Odile Fenn", True)])
def test_a_topic_named_after_the_person_does_not_outlive_them(database, tmp_path, name, has_others):
    PHOTOS.filter(user_id=GONE).write_csv(tmp_path / f"{name}.csv")
    database.load(tmp_path / f"{name}.csv", topic=name)
    database.load(PHOTOS.filter(pl.col("user_id") != GONE), topic=name if has_others else "other")
    database.forget(user=GONE)
    assert database.status()["topic"].to_list() == ["topic-1" if has_others else "other"]
    database.close()
    assert name not in stored_text(database.path)


def test_a_forgotten_person_s_private_photos_stay_private(database):
    theirs = PHOTOS.filter(user_id=GONE).with_columns(photo_id=GONE + pl.col("photo_id"))
    database.load(PHOTOS.filter(user_id="u0-00001"), topic="t")
    hidden = theirs[4:6].with_columns(geo_is_public=False)
    database.load(theirs.with_columns(privacy=pl.lit("private"))[:4], hidden, theirs[6:])
    database.forget(user=GONE)
    assert GONE not in stored_text(database.path)
    database.load(theirs)
    returned = database.sql("FROM photos WHERE user_id = $id", id=GONE)
    assert set(returned["photo_id"]) == set(theirs["photo_id"][4:])
    assert set(returned.drop_nulls("lat")["photo_id"]) == set(theirs["photo_id"][6:])


def test_a_photo_that_turns_private_leaves_the_bytes_with_the_next_build_of_any_topic(built):
    built.load(PHOTOS[:1].with_columns(photo_id=pl.lit("p")), topic="other")
    built.load(PHOTOS.filter(user_id=GONE).with_columns(privacy=pl.lit("private")), topic="t")
    assert THEIR_HOUSE in stored_text(built.path)
    built.build("other")
    assert THEIR_HOUSE not in stored_text(built.path)
    rewritten = built.path.stat().st_ino
    assert built.build().is_empty()
    assert built.path.stat().st_ino == rewritten


def test_users_own_tables_keep_their_keys_and_rows(database):
    database.load(PHOTOS, topic="t")
    database.sql(
        """
        CREATE SCHEMA "my own";
        CREATE SEQUENCE ids;
        CREATE TYPE size AS ENUM ('big', 'small');
        CREATE TABLE "my own".Areas (
            id INTEGER PRIMARY KEY DEFAULT nextval('ids'),
            within INTEGER REFERENCES "my own".areas (id),
            size size,
            twice AS (2 * id)
        );
        CREATE TABLE "my own".a_sights (area INTEGER REFERENCES "my own".Areas (id));
        CREATE TABLE pairs (a INT, b INT, c INT, d INT, UNIQUE (a, b),
            FOREIGN KEY (c, d) REFERENCES pairs (a, b));
        INSERT INTO pairs VALUES (1, 2, 9, NULL), (NULL, NULL, NULL, NULL);
        INSERT INTO pairs VALUES (NULL, 3, 1, 2), (NULL, 3, 1, 2);
        CREATE INDEX by_area ON "my own".a_sights (area);
        INSERT INTO "my own".Areas (within, size) VALUES (NULL, 'big');
        INSERT INTO "my own".Areas (within) VALUES (1), (1);
        INSERT INTO "my own".Areas (within) VALUES (3);
        INSERT INTO "my own".a_sights VALUES (4), (4)
        """,
        write=True,
    )
    own = ['FROM "my own".Areas ORDER BY id', 'FROM "my own".a_sights', "FROM pairs ORDER BY ALL"]
    own += ["SELECT sql FROM duckdb_indexes()", "SELECT count(*) FROM duckdb_constraints()"]
    before = [database.sql(text).rows() for text in own]
    database.forget(user=GONE)
    assert [database.sql(text).rows() for text in own] == before
    database.sql('INSERT INTO "my own".Areas (within) VALUES (4)', write=True)
