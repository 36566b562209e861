"""A build that only mends the stored streams, visits and steps equals one that starts afresh."""

from datetime import timedelta

import polars as pl
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.demo.generator import generate
from storyline.graphs import edge_coefficients
from tests.results import assert_sound

SETTINGS = {"descriptors": "activity,mood", "markov_order": 2, "time_step": 240}
RESULTS = [
    "stream_photos",
    "visits",
    "moves",
    "transition_counts",
    "storyline_edges",
    "storyline_summary",
    "personal_edges",
    "codeword_stats",
    "itineraries",
    "itinerary_streams",
]
PHOTOS = generate(1500, users=30).photos.select(
    "photo_id",
    "user_id",
    "activity",
    pl.col("taken_at").dt.truncate("5m"),
    mood=pl.when(pl.row_index() % 7 > 0).then(pl.col("activity").str.head(1)),
)
USERS = PHOTOS["user_id"].unique().sort()


def people(database):
    return dict(database.sql("SELECT user_id, person FROM _internal.stream_people").rows())


def results(database):
    ids = pl.selectors.by_name(
        "source_id", "target_id", "codeword_id", "stop_ids", require_all=False
    )
    frames = {name: database.sql(f"FROM {name}").drop(ids) for name in RESULTS}
    return {name: rows.sort(~pl.selectors.float()) for name, rows in frames.items()}


def test_adding_and_changing_photos_equals_a_full_build(database, tmp_path, monkeypatch):
    user, place = pl.col("user_id"), pl.int_range(pl.len()).over("user_id")
    is_late = (user == USERS[0]) | ((user == USERS[1]) & (place % 3 == 1))
    edited = PHOTOS.with_columns(
        taken_at=pl.when((user == USERS[2]) & (place < 5))
        .then(pl.col("taken_at") - timedelta(days=400))
        .otherwise("taken_at"),
        activity=pl.when((user == USERS[3]) & (place == 4))
        .then(pl.lit("cafe"))
        .otherwise("activity"),
        user_id=pl.when(user == USERS[4]).then(pl.lit(USERS[5])).otherwise(user),
    )
    database.load(PHOTOS.filter(~is_late), topic="sea", codeword="activity", keep=["mood"])
    database.build(settings=SETTINGS)
    database.personalize(month=7)
    before = people(database)
    database.load(edited, topic="sea", codeword="activity", keep=["mood"])
    assert set(database.build()["reason"]) == {"new data"}
    renumbered = {name for name, person in people(database).items() if before.get(name) != person}
    assert renumbered == {*USERS[:4], USERS[5]}

    monkeypatch.setattr(edge_coefficients, "BATCH_ENTRIES", 2000)
    with connect(tmp_path / "whole.duckdb") as whole:
        whole.load(edited, topic="sea", codeword="activity", keep=["mood"])
        whole.build(settings=SETTINGS)
        whole.personalize(month=7)
        expected = results(whole)
    for name, rows in results(database).items():
        assert len(rows), name
        assert_frame_equal(rows, expected[name], rel_tol=1e-6)
    assert_sound(database)


def test_other_descriptors_and_lags_take_no_edge_from_a_descriptor(database):
    coarse = pl.col("activity").replace({"beach": "harbour", "cafe": "harbour"})
    photos = PHOTOS.select("photo_id", "user_id", "taken_at", coarse=coarse, fine="activity")
    database.load(photos, topic="sea", codeword="coarse", keep=["fine"])
    query = "SELECT source, target FROM storyline_summary WHERE source_descriptor = 'coarse'"
    database.build(settings={"time_step": 240})
    alone = set(database.sql(query).rows())
    database.build(settings={"descriptors": "coarse,fine", "markov_order": 2})
    assert "harbour" in dict(alone)
    assert set(database.sql(query).rows()) == alone
