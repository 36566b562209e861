import re
import shutil
from hashlib import md5, sha256

import duckdb
import polars as pl
import pytest

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.pipeline.topic import Topic
from storyline.publishing.exporting import privacy
from storyline.publishing.exporting.catalog import Column, Relation, relations
from storyline.publishing.exporting.classes import CLASSES, WITHHELD, About
from storyline.publishing.exporting.sharing import Sharing
from storyline.publishing.exporting.stage import published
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
    ("out", {"format": "csv", "ddl": "postgres"}),
    ("out.xlsx", {"table": ["photos", "dim_album", "dim_codeword", "event_captions"]}),
    ("out.gexf", {}),
    ("out.geojson", {}),
    ("out.graphml", {"events": True}),
    ("out", {"table": ["rejected_images", "loads", "photo_extras", "notes", "builds"]}),
    ("out.csv", {"query": "SELECT user_id || '' AS who, title, image_url, lat FROM photos"}),
]


@pytest.fixture(scope="module")
def snapshots(source_path, snapshot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    choices = {"pseudonymized": {"pseudonymize": True}, "crowds": {"min_users": 5}}
    with connect(source_path) as database:
        for name, options in choices.items():
            database.export(folder / f"{name}.duckdb", **options)
    return {"plain": snapshot} | {name: folder / f"{name}.duckdb" for name in choices}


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
    assert PERSONAL.findall(text_of(snapshots["pseudonymized"])) == []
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
        with pytest.raises((duckdb.Error, StorylineError)):
            source.export(tmp_path / "out.csv", query=f"FROM {table}", pseudonymize=True)


def test_min_users_holds_for_every_row(snapshots):
    plain, crowds = tables_of(snapshots["plain"]), tables_of(snapshots["crowds"])
    assert crowds.keys() == plain.keys()
    assert PERSONAL.findall(text_of(snapshots["crowds"])) == []
    without_people = {"topics", "builds", "dim_topic", "dim_time", "data_dictionary"}
    without_people |= {"fact_itinerary_stop"}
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


@pytest.mark.parametrize(
    ("name", "graph"), [("storyline_summary", []), ("storyline_edges", ["minute", "lag"])]
)
def test_other_takes_in_the_edges_that_are_left_out(snapshots, name, graph):
    graph = ["topic", "source_id", "target_descriptor", *graph]
    total = pl.col("move_probability").sum() + pl.col("other_probability").max()
    for kind in ("plain", "crowds"):
        edges = query(snapshots[kind], f"FROM {name} WHERE other_probability IS NOT NULL")
        assert set(edges.group_by(graph).agg(total.round(4))["move_probability"]) == {1}


def test_min_users_drops_small_topics_and_says_what_is_empty(source, tmp_path, caplog):
    source.export(tmp_path / "out", table=["topics", "moves"], min_users=7)
    tables = tables_of(tmp_path / "out")
    assert (list(tables["topics"]["topic"]), len(tables["moves"])) == (["sea"], 0)
    assert "single people's: moves" in caplog.text


def test_what_is_unclassed_does_not_pass():
    """`value` and `status` are harmless in other relations."""
    names = ("photo_count", "value", "status")
    columns = tuple(Column(name, "BIGINT", None) for name in names)
    sharing = Sharing(pseudonymize=True)
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE users AS SELECT 3 AS photo_count, 4 AS value, 5 AS status")
        shown = privacy.shown_rows(Relation("users", None, columns), sharing, is_narrowed=False)
        assert connection.execute(shown).fetchall() == [(3, None, None)]
    assert privacy.is_withheld(Relation("added_later", None, columns), sharing)


def test_every_public_column_is_classed(scratch):
    public = relations(scratch)
    assert public.keys() - CLASSES.keys() == WITHHELD
    for name, classes in CLASSES.items():
        columns = {"topic", *public[name].column_names}
        assert columns == classes.columns.keys(), name
        assert classes.about is not About.CROWD or "users" in columns, name


@pytest.fixture
def changed(source_path, tmp_path):
    """Runs statements on a copy of the source, and returns the copy."""
    with connect(shutil.copy(source_path, tmp_path)) as database:
        yield lambda statements: (database.sql(statements, write=True), database)[1]


def shown(database, text, topic="sea", **sharing):
    path = database.path.with_name("shown.parquet")
    database.export(path, topic=topic, query=text, **sharing)
    return pl.read_parquet(path).rows()


def test_a_position_counts_the_people_who_geotagged(changed):
    database = changed("""
        UPDATE photos SET lat = NULL, lon = NULL WHERE user_id != 'u0-00001'
        AND photo_id IN (SELECT photo_id FROM photo_codewords WHERE label = 'station');
        UPDATE _internal.codeword_profiles SET lat = 48.123456 WHERE label = 'station'
    """)
    text = "SELECT lat FROM codewords WHERE label = 'station'"
    assert shown(database, text, min_users=5) == [(None,)]
    assert shown(database, text, pseudonymize=True) == [(48.12,)]


def test_a_centre_is_no_one_s_exact_position(database, tmp_path):
    """A median would be, and the mean of all would lie outside the place."""
    lats = [-16.50001, -16.50011, -16.50023, -16.50047, -16.50061, -16.5005, -16.4, -16.4]
    lons = [179.99991, 179.99983, 179.99972, 179.99964, -179.99995, 179.99, 179.9, 179.9]
    photos = {"user_id": list("abcdefgh"), "lat": lats, "lon": lons, "place": "pier"}
    frame = pl.DataFrame(photos).with_columns(photo_id="user_id", taken_at=pl.lit("2020-05-02"))
    elsewhere = frame.with_columns(photo_id="x" + pl.col("user_id"), lat=9, place=pl.lit("far"))
    database.load(frame, elsewhere, topic="t", codeword="place")
    database.build()
    database.export(tmp_path / "out.parquet", table="codewords", min_users=5)
    lat, lon = pl.read_parquet(tmp_path / "out.parquet").filter(label="pier")["lat", "lon"].row(0)
    assert lat not in lats and lon not in lons
    assert (lat, lon) == pytest.approx((-16.5003, 179.9998), abs=0.003)


def test_a_place_s_figures_count_their_own_people(source, snapshots):
    visits = source.sql("FROM visits WHERE topic = 'sea'")
    hour, month = pl.col("arrived_at").dt.hour(), pl.col("arrived_at").dt.month()
    stats = "FROM codeword_stats WHERE topic = 'sea' AND users >= 5 ORDER BY codeword_id"
    plain, crowds = (query(snapshots[kind], stats).to_dicts() for kind in ("plain", "crowds"))
    outcomes = set()
    for whole, row in zip(plain, crowds, strict=True):
        for name, counts in {
            "starts": pl.col("is_first") & ~pl.col("is_last"),
            "ends": pl.col("is_last") & ~pl.col("is_first"),
            "busiest_hour": hour == whole["busiest_hour"],
            "busiest_month": month == whole["busiest_month"],
            "min_stay_minutes": pl.col("left_at") > pl.col("arrived_at"),
        }.items():
            people = visits.filter(counts, codeword_id=row["codeword_id"])["user_id"].n_unique()
            assert row[name] == (whole[name] if people >= 5 else None), name
            outcomes.add(people >= 5)
    assert outcomes == {True, False}


def test_itineraries_have_the_names_that_are_shown_and_hide_few_newcomers(changed):
    database = changed("""
        UPDATE _internal.codeword_profiles SET users = 2 WHERE label = 'station';
        UPDATE _internal.itinerary_profiles SET new_users = if(itinerary_id = 2, 1, 9), users = 9
    """)
    stops = "SELECT DISTINCT unnest(stops) FROM itineraries WHERE descriptor = 'activity'"
    assert ("station",) in database._reading().execute(stops)
    labels = shown(database, f"{stops} EXCEPT SELECT label FROM codewords", pseudonymize=True)
    assert labels == []
    added = "SELECT new_users, coverage IS NULL FROM itineraries ORDER BY itinerary_id LIMIT 2"
    assert shown(database, added, min_users=5) == [(9, False), (None, True)]


def test_a_fitted_name_loses_the_parts_of_too_few_people(changed):
    names = {
        "Old Harbour, Zebediah": "Old Harbour #1",
        "Zebediah": "event 2",
        "near Zebediah": "event 3",
        "Harbour Eva (拙政园)": "拙政园",
        "Old Mill, Eva": "event 5",
        "47.7044, 9.1972": "event 6",
        "Old Harbour, Since Deleted": "Old Harbour #7",
        "east of Elevator, morning": "east of Elevator, morning",
    }
    # Everybody is in each event. Two of them write what the others do not.
    database = changed(f"""
        DELETE FROM _internal.event_centres WHERE event_id > 8;
        UPDATE _internal.event_centres SET name = {list(names)}[event_id] WHERE event_id > 0;
        UPDATE _internal.album_labels SET event_id = 1 + position % 8;
        UPDATE _internal.event_profiles SET users = 20;
        UPDATE photos SET
            lat = if(user_id = 'u0-00001', lat, NULL),
            description = NULL,
            tags = ['oldharbour'],
            title = if(
                user_id IN ('u0-00001', 'u0-00002'),
                'Zebediah and Eva at the old mill',
                'An old elevator and a mill 在拙政园里'
            )
    """)
    text = "SELECT name FROM events WHERE NOT is_misc ORDER BY event_id"
    assert shown(database, text, pseudonymize=True) == [(name,) for name in names.values()]


def test_a_name_counts_its_writers_whatever_their_photos_have_become(changed):
    """Decoding may give the photos that named an event to another."""
    database = changed(f"""
        UPDATE _internal.event_centres SET name = 'Zebediah' WHERE event_id = 1;
        UPDATE _internal.event_profiles SET users = 20;
        UPDATE _internal.album_labels SET event_id = 0 WHERE user_id = '{LONER}'
    """)
    text = "SELECT name FROM events WHERE event_id = 1"
    assert shown(database, text, min_users=5) == [("event 1",)]


def test_a_place_keeps_its_town_s_name_and_falls_back_on_it(changed):
    database = changed("""
        UPDATE photos SET lat = 47.5954, lon = 9.5997;
        UPDATE photos SET title = 'Zebediah in Kressbronn' WHERE user_id = 'u1-00001';
        UPDATE _internal.codeword_profiles
        SET lat = 47.5954, lon = 9.5997, photo_count = 0,
            label = if(codeword_id % 2 = 0, 'Kressbronn', 'Zebediah')
        WHERE descriptor = 'position' AND users = 6
    """)
    text = "SELECT DISTINCT split_part(label, ' #', 1) FROM codewords WHERE photo_count = 0"
    names = shown(database, text, OTHER_TOPIC, min_users=5)
    assert sorted(names) == [("Kressbronn",), ("near Kressbronn am Bodensee",)]


def test_a_share_does_not_give_away_the_few_who_disagree(changed):
    database = changed("""
        UPDATE _internal.event_profiles SET users = 20;
        DELETE FROM _internal.global_event_pairs WHERE source_id + target_id NOT IN (3, 4);
        UPDATE _internal.global_event_pairs SET users = if(source_id = 2 AND target_id = 1, 1, 9);
        INSERT INTO _internal.global_event_pairs
        SELECT * REPLACE (2 AS source_id, 1 AS target_id, 1 AS users)
        FROM _internal.global_event_pairs WHERE topic = 'sea' LIMIT 1;
        DELETE FROM _internal.global_event_pairs WHERE rowid NOT IN (
            SELECT min(rowid) FROM _internal.global_event_pairs GROUP BY topic, source_id, target_id
        )
    """)
    text = "SELECT source_id * target_id, count(crowd_probability) > 0 FROM event_order GROUP BY 1"
    assert dict(shown(database, text, min_users=5)).items() >= {(2, False), (3, True)}


def test_a_topic_named_after_a_person_gets_a_pseudonym(database, tmp_path, caplog):
    """`load` does not choose such a name where it can tell, but a user or an older release may."""
    others = generate(100, users=6).photos
    own = others[:5].with_columns(user_id=pl.lit(LONER))
    own.write_csv(tmp_path / "Zebediah Fenn.csv")
    database.load(tmp_path / "Zebediah Fenn.csv")
    topics = pl.Series(["fenn", "99887766@n01", "flickr_99887766_N01_2021"] * 30)
    database.load(others[10:].with_columns(topic=topics))
    database.export(tmp_path / "out", table=["topics", "photo_topics"], pseudonymize=True)
    tables = tables_of(tmp_path / "out")
    assert set(tables["topics"]["topic"]) == set(tables["photo_topics"]["topic"])
    assert re.fullmatch(r"fenn( topic_\w{16}){3}", " ".join(tables["topics"]["topic"]))
    assert "named after a person" in caplog.text


def test_photos_that_are_not_public_are_announced(database, tmp_path, caplog):
    photos = generate(30).photos
    database.load(photos[:20], topic="open")
    private = photos[20:].with_columns(privacy=pl.lit("private"))
    database.load(private, topic="closed", include_private=True)
    database.export(tmp_path / "out.csv", table="topics", topic="open")
    assert "--include-private" not in caplog.text
    database.export(tmp_path / "out.csv", table="topics", pseudonymize=True)
    assert "loaded with --include-private: 10." in caplog.text


def test_a_report_reads_what_an_export_holds_and_no_more(source, snapshots):
    with published(Topic(source._reading(), "sea"), Sharing(min_users=5)) as copy:
        exported = query(snapshots["crowds"], "FROM storyline_summary WHERE topic = 'sea'")
        assert copy.frame("storyline_summary").equals(exported.drop("topic"))
        for table in copy.database.tables.values():
            assert table.schema == "main" or not copy.database.execute(f"FROM {table.path}")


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
