import re
import shutil
from hashlib import md5, sha256

import duckdb
import polars as pl
import pytest

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.publishing.exporting import privacy
from storyline.publishing.exporting.catalog import Column, Relation, relations
from storyline.publishing.exporting.options import ExportFormat, ExportOptions
from tests.exporting.samples import (
    LONER,
    OTHER_TOPIC,
    RARE_PLACE,
    SECRET_FOLDER,
    query,
    tables_of,
    text_of,
)

PERSONAL = re.compile(
    r"[pua][01]-\d{5}|99887766|loner|zebediah|secretgroup|photos\.example|picture\d\.jpg|dump\.parquet"
    r"|48\.1234|11\.6543|\.cr2|met them",
    re.IGNORECASE,
)
EVERY_FORM = [
    ("out", {}),
    ("out", {"format": "csv", "ddl": "postgres"}),
    ("out.xlsx", {"table": ["photos", "dim_album", "dim_codeword", "event_captions"]}),
    ("out.duckdb", {}),
    ("out.gexf", {}),
    ("out.graphml", {"events": True}),
    ("out", {"table": ["rejected_images", "loads", "photo_extras", "notes", "builds"]}),
    ("out.csv", {"query": "SELECT user_id || '' AS who, title, image_url, lat FROM photos"}),
]


@pytest.fixture(scope="module")
def snapshots(source_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    choices = {"plain": {}, "pseudonymized": {"pseudonymize": True}, "crowds": {"min_users": 5}}
    with connect(source_path) as database:
        for name, options in choices.items():
            database.export(folder / f"{name}.duckdb", **options)
    return {name: folder / f"{name}.duckdb" for name in choices}


@pytest.mark.parametrize(("name", "options"), EVERY_FORM)
def test_nothing_personal_leaves_with_pseudonyms(source, tmp_path, name, options):
    source.export(tmp_path / name, pseudonymize=True, **options)
    [(secret,)] = source.sql("FROM _internal.pseudonym_key").rows()
    text = text_of(tmp_path / name)
    assert PERSONAL.findall(text) == []
    assert secret not in text and SECRET_FOLDER not in text and tmp_path.name not in text


def test_a_plain_export_has_all_of_that_but_no_local_path(snapshots):
    text = text_of(snapshots["plain"])
    for planted in (LONER, RARE_PLACE, "secretgroup", "photos.example", "picture0.jpg", ".cr2"):
        assert planted in text
    assert SECRET_FOLDER not in text and str(snapshots["plain"].parent) not in text
    models = query(snapshots["plain"], "SELECT DISTINCT settings ->> 'image_model' FROM builds")
    assert models.item() == "mine"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/a b/o'neil/x.jpg", "x.jpg"),
        ("cannot read 'C:\\Users\\me\\x.jpg'", "cannot read 'x.jpg'"),
        ("\\\\server\\share\\x.jpg", "x.jpg"),
        ("file:///home/me/x.jpg", "x.jpg"),
        ('{"a": "~/models/m", "b": "org/name"}', '{"a": "m", "b": "org/name"}'),
        ('{"a": "\\u5730\\u70b9"}', '{"a": "\\u5730\\u70b9"}'),
        ("https://example.org/a/b.jpg", "https://example.org/a/b.jpg"),
        ("black / white / grey", "black / white / grey"),
    ],
)
def test_paths_are_cut_down_to_file_names(source, text, shown):
    assert source.sql("SELECT _internal.without_folders($text)", text=text).item() == shown


def test_pseudonyms_keep_joins_and_results(snapshots):
    plain, hidden = snapshots["plain"], snapshots["pseudonymized"]
    for text in (
        "SELECT count(*), count(DISTINCT photo_id), count(DISTINCT user_id) FROM photos",
        "SELECT count(*) FROM photos JOIN users USING (user_id) JOIN photo_events USING (photo_id)"
        " JOIN albums USING (topic, album_id)",
        "SELECT count(*) FROM friendships JOIN group_members ON user_a = user_id",
        "FROM typical_story('sea')",
        "FROM what_follows('sea', 'station', '12:00')",
    ):
        assert query(hidden, text).rows() == query(plain, text).rows() != [(0,)]


def test_pseudonymized_rows_are_coarse_and_unordered(snapshots):
    tables = tables_of(snapshots["pseudonymized"])
    photos = tables["photos"]
    assert photos["photo_id"].is_sorted()
    assert set(photos["taken_at"].dt.second()) == {0}
    assert photos["lat"].round(2).equals(photos["lat"])
    assert tables["thumbnails"].is_empty() and tables["features"].is_empty()
    assert tables["event_captions"]["users"].min() >= 3
    assert tables["event_captions"]["photo_id"].is_null().all()


def test_pseudonyms_last_for_one_database_and_are_no_plain_hash(source_path, tmp_path):
    def pseudonyms(database):
        database.export(tmp_path / "users.parquet", table="users", pseudonymize=True)
        return set(pl.read_parquet(tmp_path / "users.parquet")["user_id"])

    with connect(shutil.copy(source_path, tmp_path)) as database:
        earlier = pseudonyms(database)
        database.load(generate(10, seed=5).photos, topic="later")
        assert earlier < pseudonyms(database)
    with connect(tmp_path / "other.duckdb") as other:
        other.load(generate(500, users=20).photos, topic="sea")
        assert earlier.isdisjoint(pseudonyms(other))
    guesses = [
        digest(f"{kind}{LONER}".encode()) for digest in (md5, sha256) for kind in ("", "user")
    ]
    assert earlier.isdisjoint(f"user_{guess.hexdigest()[:16]}" for guess in guesses)


def test_a_query_cannot_reach_past_the_pseudonyms(source, tmp_path):
    for table in ("source.main.photos", "_internal.stream_members", "_internal.pseudonym_key"):
        with pytest.raises(duckdb.Error):
            source.export(tmp_path / "out.csv", query=f"FROM {table}", pseudonymize=True)


def test_min_users_holds_for_every_row(snapshots):
    plain, crowds = tables_of(snapshots["plain"]), tables_of(snapshots["crowds"])
    assert crowds.keys() == plain.keys()
    assert PERSONAL.findall(text_of(snapshots["crowds"])) == []
    without_people = {"topics", "builds", "dim_topic", "dim_time", "data_dictionary"}
    for name in crowds.keys() - without_people:
        assert crowds[name].is_empty() or crowds[name]["users"].min() >= 5, name
    nodes = set(crowds["codewords"]["topic", "codeword_id"].rows())
    expected = {
        (topic, source, target, probability)
        for topic, source, target, probability, users in plain["storyline_summary"][
            "topic", "source_id", "target_id", "move_probability", "users"
        ].rows()
        if users >= 5 and {(topic, source), (topic, target)} <= nodes
    }
    kept = crowds["storyline_summary"]["topic", "source_id", "target_id", "move_probability"]
    assert set(kept.rows()) == expected
    assert 0 < len(expected) < len(plain["storyline_summary"])
    assert query(snapshots["crowds"], "FROM typical_story('sea')")["label"][0] == "station"


def test_min_users_drops_small_topics_and_says_what_is_empty(source, tmp_path, caplog):
    source.export(tmp_path / "out", table=["topics", "moves"], min_users=7)
    tables = tables_of(tmp_path / "out")
    assert (tables["topics"].rows(), len(tables["moves"])) == ([("sea",)], 0)
    assert "single people's: moves" in caplog.text


def test_what_is_unlisted_does_not_pass(tmp_path):
    options = ExportOptions(tmp_path, ExportFormat.PARQUET, pseudonymize=True)
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE users AS SELECT 3 AS photo_count, 'Ann' AS real_name")
        columns = (Column("photo_count", "BIGINT", None), Column("real_name", "VARCHAR", None))
        shown = privacy.shown_rows(Relation("users", None, columns), options)
        assert connection.execute(shown).fetchall() == [(3, None)]
    assert privacy.is_withheld(Relation("added_later", None, columns), options)


def test_every_public_column_has_been_considered(source):
    """A new relation or column belongs either in privacy.py or in these lists."""
    withheld = {"features", "loads", "photo_extras", "rejected_images", "rejected_rows"}
    withheld |= {"thumbnails"}
    blanked = {"title", "description", "tags", "machine_tags", "image_url", "taken_raw"}
    blanked |= {"uploaded_at", "updated_at", "utc_offset", "is_brief"}
    listed = {*privacy.IDENTIFIERS, *privacy.NAMES, *privacy.POSITIONS, *privacy.TIMES, "caption"}
    public = {name: each for name, each in relations(source._reading()).items() if each.is_ours}
    assert public.keys() - privacy.SHARED_RELATIONS == withheld
    columns = {column for name in public.keys() - withheld for column in public[name].column_names}
    assert columns - listed - privacy.HARMLESS == blanked


def test_a_fitted_name_loses_the_words_of_too_few_people(source_path, tmp_path):
    with connect(shutil.copy(source_path, tmp_path)) as database:
        for event, name in [(1, "zebediah station"), (2, "zebediah")]:
            change = "UPDATE _internal.event_centres SET name = $name WHERE event_id = $event"
            database.sql(f"{change} AND topic = 'sea'", write=True, name=name, event=event)
        database.sql("UPDATE _internal.event_profiles SET users = 10", write=True)
        database.export(tmp_path / "out", table=["events", "event_order"], pseudonymize=True)
    events = tables_of(tmp_path / "out")["events"].filter(pl.col("event_id") < 3, topic="sea")
    assert events["name"].to_list()[1:] == ["station #1", "event 2"]
    assert "zebediah" not in text_of(tmp_path / "out")


def test_an_export_does_not_say_which_photo_was_private(snapshots):
    rows = "SELECT source, location, photo_id, user_id FROM rejected_rows WHERE reason = 'private'"
    assert query(snapshots["plain"], rows).rows() == [(None, None, None, None)]


def test_nothing_learned_from_a_photo_that_turned_private_is_published(source_path, tmp_path):
    with connect(shutil.copy(source_path, tmp_path)) as database:
        photos = database.sql(f"FROM photos WHERE user_id = '{LONER}'")
        database.load(photos.select("photo_id", "user_id", "taken_at", privacy=pl.lit("private")))
        with pytest.raises(StorylineError, match="turned private"):
            database.export(tmp_path / "events.csv", table="events")
        with pytest.raises(StorylineError, match="turned private"):
            database.report(tmp_path / "page.html", "sea")
        database.export(tmp_path / "other.csv", topic=OTHER_TOPIC, table="events")

        database.build()
        database.export(tmp_path / "labels.csv", table="codewords")
    assert RARE_PLACE not in (tmp_path / "labels.csv").read_text()
