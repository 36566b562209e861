"""What happens when sources repeat, disagree, or mark a photo private."""

import json
from itertools import permutations
from random import Random
from string import ascii_letters

import polars as pl
import pyarrow as pa
import pytest

from storyline import StorylineError
from storyline.database.topics import chosen_settings, store_settings
from storyline.loaders import LoadOptions, PartialLoad, read_unseen
from storyline.pipeline.topic import Topic
from tests.loading.helpers import SAMPLES, column, contents, load, photos


def take_changes(database):
    changes = database.execute("DELETE FROM _internal.pending_changes RETURNING topic, table_name")
    return sorted(set(changes))


def test_the_newer_record_wins_else_the_later_load_and_a_value_beats_a_gap(scratch):
    load(scratch, photos("a", title="new", lastupdate=1600000000, place="x"), keep=["place"])
    load(
        scratch,
        photos("a", title="old", lastupdate=1500000000, place="y", tags="t"),
        keep=["place"],
    )
    assert scratch.execute("SELECT title, tags, value FROM photos, photo_extras") == [
        ("new", ["t"], "x")
    ]
    assert load(scratch, photos("a", title="undated", taken_at=None)) == {"updated": 1}
    assert scratch.execute("SELECT title, time_status FROM photos") == [("undated", "ok")]


def test_a_later_list_does_not_undo_a_detailed_record(scratch):
    folder = SAMPLES / "flickr_api_json/input"
    load(scratch, folder / "getInfo.json")
    load(scratch, folder / "search_page1.json")
    assert column(scratch, "tags")[1] == ["Marching Band"]


def test_a_flagged_time_stays_unusable_in_a_dump_without_the_flag(scratch):
    load(scratch, photos("a", datetakenunknown=1))
    load(scratch, photos("a"))
    assert column(scratch, "time_status") == ["unknown"]
    load(scratch, photos("a", taken_at="2019-03-03 10:00:00"))
    assert column(scratch, "time_status") == ["ok"]


def test_the_order_of_conflicting_rows_does_not_matter(scratch):
    rows = photos("aaa", title=["x", "y", None], place=["p", "q", "r"])
    assert load(scratch, rows, keep=["place"]) == {"added": 1, ("merged", "repeat of a photo"): 2}
    for order in permutations(range(3)):
        assert "updated" not in load(scratch, rows[list(order)], keep=["place"])


def test_merging_in_shares_agrees_with_a_dictionary(scratch, monkeypatch):
    monkeypatch.setattr("storyline.loaders.writing.merging.PHOTOS_PER_MERGE", 7)
    random, titles = Random(0), {}
    for _ in range(3):
        sources = []
        for _ in range(2):
            given = {
                id_: random.choice([None, "x", "y", "z"])
                for id_ in random.sample(ascii_letters, 20)
            }
            sources.append(photos(given, title=list(given.values())))
            titles |= {id_: title or titles.get(id_) for id_, title in given.items()}
        load(scratch, *sources)
        assert scratch.execute("SELECT photo_id, title FROM photos ORDER BY ALL") == sorted(
            titles.items()
        )


def test_only_what_changed_goes_stale(scratch):
    load(scratch, photos("ab", place="x"), topic="one", codeword="place")
    load(scratch, photos("bc"), topic="two")
    take_changes(scratch)
    before = contents(scratch)
    assert load(scratch, photos("ab", place="x"), topic="one") == {"unchanged": 2}
    assert contents(scratch) == before

    load(scratch, photos("a", place="y"), topic="one")
    assert take_changes(scratch) == [("one", "photo_extras")]
    load(scratch, photos("b", title="named"))
    assert take_changes(scratch) == [("one", "photos"), ("two", "photos")]
    load(scratch, photos("a"), topic="two")
    assert take_changes(scratch) == [("two", "photo_topics")]
    assert chosen_settings(scratch, "one") == {"codeword_column": "place"}


@pytest.mark.parametrize("order", [("public", "private"), ("private", "public", "public")])
def test_private_wins_in_any_order(scratch, order):
    for privacy in order:
        load(scratch, photos("ab", privacy=[privacy, "public"], album_id=["secret", "open"]))
    assert column(scratch, "photo_id") == ["b"]
    assert "secret" not in repr(contents(scratch))
    load(scratch, photos("a", privacy="public"), include_private=True)
    assert column(scratch, "privacy") == ["private", "public"]


def test_a_private_record_counts_even_if_filtered_out_or_alone(database):
    with pytest.raises(PartialLoad, match="--include-private"):
        database.load(photos("a", ispublic=0))
    database.load(photos("abc", title="cake"))
    summary = database.load(photos("b", ispublic=0), match="cake")
    assert summary.filter(outcome="removed")["count"].item() == 1
    assert database.sql("SELECT photo_id FROM photos").rows() == [("c",)]


def test_an_alias_gives_way_to_the_nsid_once_a_record_links_them(scratch):
    load(scratch, SAMPLES / "flickr_export_unpacked_2018/input", topic="t")
    load(scratch, pl.DataFrame({"user_a": "x", "user_b": ["odilefenn", "70000002@N04"]}))
    take_changes(scratch)
    load(scratch, SAMPLES / "flickr_api_json/input/getInfo.json", topic="other")
    load(scratch, photos("z", user_id="odilefenn"), topic="other")
    assert scratch.execute("SELECT user_id FROM users ORDER BY ALL") == [("70000002@N04",), ("x",)]
    assert len(scratch.execute("FROM _internal.user_links")) == 1
    assert {("t", "photos"), ("t", "user_links")} <= set(take_changes(scratch))


def test_an_export_loads_part_by_part(scratch):
    for part in sorted((SAMPLES / "flickr_export_zips/input").iterdir()):
        load(scratch, part, topic="t", include_private=True)
    assert len(column(scratch, "member", "_internal.photo_files")) == 7
    assert set(column(scratch, "user_id")) == {"70000001@N00"}


def test_each_load_knows_what_it_brought(scratch):
    load(scratch, photos("ab"), topic="t")
    load(scratch, photos("bc"))
    brought = "SELECT load_id, topic, photo_id FROM _internal.load_photos ORDER BY ALL"
    assert scratch.execute(brought) == [(1, "t", "a"), (1, "t", "b"), (2, "t", "b"), (2, "t", "c")]


def test_a_dry_run_writes_nothing(database, cli):
    source = SAMPLES / "vist/input"
    database.path.unlink()
    out = cli("load", database.path, source, "--dry-run", "--format", "json").out
    assert json.loads(out)[0] == {"outcome": "added", "reason": None, "count": 6}
    assert not database.path.exists()
    database.load(photos("a"))
    database.load(source, dry_run=True)
    assert database.sql("SELECT count(*) FROM photos, loads").item() == 1


def test_unseen_rows_need_no_id_user_or_time(scratch):
    store_settings(scratch, "t", {"codeword_column": "place"})
    rows = pl.DataFrame(
        {"album_id": "a", "place": ["x", None], "privacy": "private", "topic": "no"}
    )
    topic = Topic(scratch, "t")
    for _ in range(2):
        with scratch.transaction(keep=False):
            read_unseen(topic, [rows], LoadOptions(include_private=True))
            assert scratch.execute("FROM photo_topics") == [("t", "frame:1"), ("t", "frame:2")]
            assert scratch.execute("FROM photo_extras") == [("frame:1", "place", "x")]
    with pytest.raises(StorylineError, match="Its columns are: colour"):
        read_unseen(topic, [pl.DataFrame({"colour": ["red"]})], LoadOptions())


@pytest.mark.parametrize("at_once", [False, True])
def test_tables_that_each_count_from_one_do_not_overwrite_each_other(database, at_once):
    def numbered(user, day):
        ids = pl.DataFrame({"photo_id": range(8)})
        return ids.with_columns(user_id=pl.lit(user), taken_at=pl.lit(f"2020-05-{day} 10:00"))

    database.load(numbered("ann", 11).head(1 if at_once else 8), topic="wedding")
    with pytest.raises(StorylineError, match="8 photo ids, such as '0'"):
        database.load(*[numbered("ann", 11)] * at_once, numbered("bob", 12), topic="trip")
    assert database.sql("SELECT topic, user_id FROM topic_users").rows() == [("wedding", "ann")]

    database.load(numbered("ann", 11), numbered("ann", 12))
    database.load(numbered("renamed", 12))
    assert database.sql("SELECT user_id, photo_count FROM users").rows() == [("renamed", 8)]


def test_an_album_of_several_owners_is_pointed_out(scratch, caplog):
    rows = {"id": [1, 2, 3], "user": ["ann", "bob", "bob"], "album": ["Wedding", "Wedding", "Zoo"]}
    load(scratch, pl.DataFrame(rows).with_columns(taken_at=pl.lit("2020-05-11 10:00")))
    assert "several owners: 1, such as 'Wedding'" in caplog.text


def test_a_load_lets_go_of_each_batch(scratch, tmp_path):
    photos(map(str, range(5000)), title="x" * 200).write_csv(tmp_path / "photos.csv")
    with scratch.transaction():
        before = pa.total_allocated_bytes()
        load(scratch, tmp_path / "photos.csv")
        assert pa.total_allocated_bytes() - before < 100_000
