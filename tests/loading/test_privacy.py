"""What is not clearly public stays out, and no two things are taken for one."""

import json
from itertools import permutations

import polars as pl
import pytest

from storyline import StorylineError
from tests.loading.helpers import column, contents, jpeg, load, photos


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("is_public", ["VERDADERO", "FALSO", "ehkä"]),
        ("Public?", ["x", None, ""]),
        ("visibility.ispublic", ["1", "0", "friends"]),
        ("Privat", ["nein", "ja", "vielleicht"]),
        ("privacy_level", ["Public", "2", "contacts"]),
    ],
)
def test_only_what_is_clearly_public_loads(scratch, name, words):
    load(scratch, photos("abc", **{name: words}))
    assert column(scratch, "photo_id") == ["a"]
    assert len(column(scratch, "reason", "rejected_rows")) == 2


def test_unknown_words_are_named(scratch, caplog):
    with pytest.raises(StorylineError, match=r"private.*'hapana', 'ndiyo'"):
        load(scratch, photos("ab", public=["ndiyo", "hapana"]))
    assert load(scratch, photos("ab", public=["yes", "ehkä"]))["added"] == 1
    assert "'ehkä'" in caplog.text


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (2, 0)])
def test_a_hidden_position_wins_in_any_order(scratch, tmp_path, order):
    shown = photos("ab", lat=51.5012, lon=-0.1412)
    info = {
        "id": "a",
        "owner": {"nsid": "u"},
        "dates": {"taken": "2020-05-02 10:00:00"},
        "location": {"latitude": 51.5012, "longitude": -0.1412},
        "geoperms": {"ispublic": 0},
    }
    (tmp_path / "info").write_text(json.dumps({"photo": info}))
    sources = [shown, shown.with_columns(geo_is_public=pl.Series([0, 1])), tmp_path / "info"]
    for index in order:
        load(scratch, sources[index], topic="t")
    assert column(scratch, "lat") == [None, 51.5012]
    load(scratch, shown, include_private=True)
    assert column(scratch, "(lat, privacy)") == [(51.5012, "restricted"), (51.5012, None)]


@pytest.mark.parametrize("names", [("51000000001", "51000000002"), ("1", "2"), ("sea", "clinic")])
@pytest.mark.parametrize("order", list(permutations(("pictures", "table.csv"))))
def test_pictures_and_their_table_load_in_any_order(scratch, tmp_path, names, order):
    for shade, name in enumerate(names):
        jpeg(tmp_path / f"pictures/{name}.jpg", shade)
    table = photos(names, privacy=["public", "private"])
    if not names[0].isdigit():
        table = table.with_columns(
            photo_id=pl.Series(["a", "b"]), file="pictures/" + pl.col("photo_id") + ".jpg"
        )
    table.write_csv(tmp_path / "table.csv")
    for source in (*order, "pictures"):
        load(scratch, tmp_path / source, topic="t")
    assert column(scratch, "user_id") == ["u"]
    assert column(scratch, "parse_filename(path)", "_internal.photo_files") == [f"{names[0]}.jpg"]
    for audit in ("source_rows_are_unique", "source_rows_have_photos"):
        assert scratch.rows(audit) == []


@pytest.mark.parametrize("more", [{}, {"title": "x"}, {"lat": 1.0, "lon": 2.0}])
def test_one_owners_tables_that_count_from_one_are_kept_apart(scratch, more):
    paris = photos("123", **more)
    rome = paris.with_columns(
        pl.col(list(more)) * 2 if "lat" in more else pl.col(list(more)) + "y"
    ).with_columns(taken_at=pl.Series([f"2021-08-19 10:0{minute}" for minute in range(3)]))
    load(scratch, paris, topic="paris")
    with pytest.raises(StorylineError, match="--column photo_id="):
        load(scratch, rome, topic="rome")
    assert load(scratch, rome, topic="rome", columns={"photo_id": ""}) == {"added": 3}


@pytest.mark.parametrize("rounded", ["7.21577E+16", "7,21577e+16", "72157700000000000"])
def test_rounded_ids_join_nothing(scratch, rounded):
    summary = load(
        scratch,
        photos("abc", user_id=["u", "u", rounded], album_id=rounded),
        pl.DataFrame({"user_id": "u", "group_id": [rounded, "g"]}),
        pl.DataFrame({"user_a": "u", "user_b": [rounded, "v"]}),
    )
    assert (summary["added"], summary["set aside", "rounded_id"]) == (2, 3)
    assert rounded not in repr(contents(scratch) | {"rejected_rows": []})


@pytest.mark.parametrize(
    ("path", "topic"),
    [
        ("rome/photos.csv", "rome"),
        ("rome/data/flickr_export (2).csv", "rome"),
        ("rome/2019.csv", "2019"),
        ("anna/photos.csv", "photos"),
        ("trips/Anna's trip.csv", "photos"),
        ("trips/12345678@N00.csv", "photos"),
    ],
)
def test_a_topic_is_named_after_its_source_but_not_after_a_person(scratch, tmp_path, path, topic):
    (tmp_path / path).parent.mkdir(parents=True)
    photos("a", user_id="anna").write_csv(tmp_path / path)
    load(scratch, tmp_path / path)
    assert column(scratch, "topic", "photo_topics") == [topic]


def test_two_peoples_folders_are_two_topics(scratch, tmp_path):
    load(scratch, photos("ab", topic=["x", "y"]))
    for shade, owner in enumerate(("anna", "bert", "anna")):
        jpeg(tmp_path / f"{owner}/{shade}.jpg", shade)
        load(scratch, tmp_path / owner)
    owners = "SELECT topic, user_id FROM topic_users WHERE user_id <> 'u' ORDER BY ALL"
    assert scratch.execute(owners) == [("photos", "anna"), ("photos-2", "bert")]


def test_a_column_of_any_name_that_says_private_needs_a_choice(scratch):
    table = photos("ab", status=["public", "private"])
    with pytest.raises(StorylineError, match="--column privacy=status, or --column privacy= if"):
        load(scratch, table)
    assert load(scratch, table, columns={"privacy": "status"})["added"] == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [("Sichtbarkeit", ["öffentlich", "Freunde"]), ("es_publica", ["sí", "no"]), ("hidden", "01")],
)
def test_marks_go_by_other_names(scratch, name, words):
    load(scratch, photos("ab", **{name: list(words)}))
    assert column(scratch, "photo_id") == ["a"]


@pytest.mark.parametrize(
    ("name", "words"), [("geoprivacy", ["open", "obscured"]), ("location_private", ["no", "yes"])]
)
def test_a_table_may_hide_positions(scratch, name, words):
    load(scratch, photos("ab", lat=1.0, lon=2.0, **{name: words}))
    assert column(scratch, "lat") == [1, None]
