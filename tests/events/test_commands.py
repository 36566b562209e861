import io
from datetime import timedelta
from itertools import product

import cv2
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score

from storyline import connect
from storyline.demo.pictures import draw
from storyline.evaluation.segments import adjusted_rand_index, boundary_scores
from storyline.events import order_weights as ordering
from storyline.events.summaries import evenly_spaced
from tests.events.albums import START, WEDDING, agreement, albums, with_pictures

SEEN, UNSEEN = albums(20), albums(3, prefix="new", seed=1)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("events") / "wedding.duckdb"
    with connect(path) as database:
        database.load(SEEN, topic="wedding")
        database.build()
    return path


@pytest.fixture
def wedding(path):
    with connect(path) as database:
        yield database


def test_segment_labels_unseen_albums_and_stores_nothing(path, cli, tmp_path):
    UNSEEN.write_csv(tmp_path / "unseen.csv")
    before = path.read_bytes()
    printed = cli("segment", path, tmp_path / "unseen.csv", "--format", "csv").out
    labels = pl.read_csv(io.StringIO(printed))
    assert labels.columns == ["album_id", "photo_id", "event_id", "event", "segment"]
    assert (len(labels), agreement(labels, UNSEEN)) == (len(UNSEEN), 1)
    assert path.read_bytes() == before


def test_a_stored_album_and_its_source_give_the_same_rows(wedding):
    for operation in (wedding.segment, wedding.order, wedding.summarize):
        assert operation(album="a3").equals(operation(SEEN.filter(album_id="a3")))


def test_order_reads_content_alone(wedding):
    ordered = wedding.order(UNSEEN.drop("taken_at", "user_id"))
    stories = ordered.join(UNSEEN, on="photo_id").sort("position").group_by("album_id").agg("truth")
    assert all(list(dict.fromkeys(story)) == list(WEDDING) for story in stories["truth"])
    misleading = UNSEEN.with_columns(pl.col("taken_at").reverse()).reverse()
    assert wedding.order(misleading).equals(ordered)


def test_ids_that_count_up_do_not_order_photos_without_content(wedding):
    ids = [f"{number:03}" for number in range(200)]
    ordered = wedding.order(pl.DataFrame({"photo_id": ids, "title": "IMG_1"}))
    assert ordered["position"].to_list() == list(range(1, 201))
    assert abs(np.corrcoef(ordered["position"], ordered["photo_id"].cast(int))[0, 1]) < 0.2


def test_the_ranking_is_logistic_regression_on_differences():
    random = np.random.default_rng(0)
    features, (earlier, later) = random.normal(size=(40, 5)), random.integers(40, size=(2, 300))
    signs = np.resize([1, -1], 300)
    pair_weight = ordering.EVIDENCE_PER_PHOTO / ordering.PARTNERS
    peer = LogisticRegression(alpha=1 / pair_weight, fit_intercept=False)
    peer.fit((features[later] - features[earlier]) * signs[:, None], signs)
    assert ordering._rank(csr_array(features), earlier, later) == pytest.approx(
        peer.coef_[0], abs=1e-3
    )


def test_a_summary_shows_the_largest_events(wedding):
    events = wedding.sql("SELECT name FROM events ORDER BY photo_count DESC, event_id")["name"]
    for budget in (3, 99):
        summary = wedding.summarize(UNSEEN.filter(album_id="new0"), photos=budget)
        assert len(summary) == min(budget, len(UNSEEN.filter(album_id="new0")))
        assert set(summary["event"]) == set(events[: min(budget, 5)])
        assert summary["taken_at"].is_sorted()


def test_a_prototypical_caption_claims_no_more_than_the_photos_own(wedding):
    offered = {
        "Ann cutting her cake at last": "Cutting the cake",
        "Lemon cake": "The cake",
        "Walking up the aisle": "The aisle",
        "Champagne": "Champagne",
        "IMG_1": None,
    }
    album = pl.DataFrame({"photo_id": range(5), "title": list(offered)})
    assert wedding.summarize(album)["caption"].to_list() == list(offered.values())


def test_one_persons_name_for_an_event_is_not_put_on_anothers_photo(database):
    titles = ["Topkapi Palace"] * 4 + ["Ferry", "Ferry", "Imperial Palace", "Ferry"]
    trips = SEEN.head(8).with_columns(
        title=pl.Series(titles), user_id=pl.Series(["ann"] * 6 + ["bob"] * 2)
    )
    database.load(trips.with_columns(album_id="user_id"), topic="trips")
    database.build()
    assert database.segment(album="bob")["event"][0] == "Topkapi Palace"
    assert database.summarize(album="ann")["event"][0] == "Topkapi Palace"
    assert database.summarize(album="bob")["event"].str.to_lowercase().to_list() == [None, "ferry"]


def test_hidden_captions_are_guessed_from_the_rest_of_the_album(wedding):
    found = scores(wedding.evaluate("captions", folds=2))
    assert found["storyline", "overlap"] > 2 * found["commonest caption", "overlap"]
    assert found["summarize", "offered"] == 0


def test_one_users_segments_are_scored(database, tmp_path):
    photos = albums(4).with_columns(user_id=pl.lit("ann"))
    photos.select("photo_id", label="truth").write_csv(tmp_path / "labels.csv")
    database.load(photos, topic="own")
    found = scores(database.evaluate("segments", truth=tmp_path / "labels.csv"))
    assert found["storyline", "precision_r0"] == found["storyline", "recall_r0"] == 1


def test_a_folder_is_summarised_without_a_database_or_duplicates(database, tmp_path):
    folder = tmp_path / "holiday"
    folder.mkdir()
    scenes = ["station", "boat", "cafe", "fireworks"]
    for scene, quality in product(scenes, (60, 75, 90)):
        image = cv2.imdecode(np.frombuffer(draw(scene, 0), np.uint8), cv2.IMREAD_COLOR)
        copy = cv2.convertScaleAbs(image, alpha=quality / 90)
        cv2.imwrite(folder / f"{scene}-{quality}.jpg", copy, [cv2.IMWRITE_JPEG_QUALITY, quality])
    chosen = database.summarize(folder)["image_path"].str.extract(r"(\w+)-\d+\.jpg")
    assert sorted(chosen) == sorted(scenes)
    assert not database.path.exists()


def test_an_uncaptioned_summary_visits_every_outing(wedding, tmp_path):
    scenes = ["beach"] * 14 + ["cafe"] * 3 + ["market"] * 2 + ["bonfire"] * 2
    photos = (
        pl.DataFrame({"truth": scenes})
        .with_row_index("number")
        .select(
            "truth",
            photo_id=pl.col("number").cast(pl.String),
            album_id=pl.lit("holiday"),
            taken_at=START
            + pl.duration(minutes=3 * pl.col("number"), hours=5 * pl.col("truth").rle_id()),
        )
    )
    summary = wedding.summarize(with_pictures(photos, tmp_path), photos=4)
    assert summary.join(photos, on="photo_id")["truth"].n_unique() == 4


def test_a_summary_of_bare_times_is_spread_evenly(database):
    times = [START + timedelta(minutes=5 * number) for number in range(60)]
    photos = pl.DataFrame({"photo_id": range(60), "user_id": "ann", "taken_at": times})
    chosen = database.summarize(photos, photos=3)["photo_id"].cast(int)
    assert (chosen // 20).to_list() == [0, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["segment"], "either a SOURCE or --album"),
        (["order", "--album", "nope"], "no album 'nope'"),
        (["summarize", "--album", "a1", "--photos", "0"], "from 1 up"),
    ],
)
def test_mistakes_are_named(path, cli, arguments, message):
    assert message in cli(arguments[0], path, *arguments[1:], fails=True).err


def test_a_topic_without_events_says_why_and_still_summarises(database, cli):
    database.load(SEEN.drop("title"), topic="bare")
    database.build()
    assert "no events" in cli("segment", database.path, "--album", "a1", fails=True).err
    assert "no order" in cli("order", database.path, "--album", "a1", fails=True).err
    assert len(database.summarize(album="a1", photos=2)) == 2


def scores(frame):
    return {
        (method, metric): value
        for method, metric, value in frame["method", "metric", "value"].rows()
    }


def test_blind_order_is_chance_on_shuffled_albums_and_the_papers_protocol_is_not(database):
    mixed = {name: [f"{name} {other}" for other in WEDDING] for name in WEDDING}
    database.load(albums(30), topic="ordered")
    database.load(albums(150, mixed, shuffled=True, prefix="b"), topic="shuffled")
    ordered = scores(database.evaluate("order", "ordered", folds=1))
    assert min(ordered["storyline", "blind_accuracy"], ordered["ridge", "blind_accuracy"]) > 0.9
    shuffled = scores(database.evaluate("order", "shuffled", folds=1))
    for method in ("storyline", "ridge"):
        assert shuffled[method, "blind_accuracy"] == pytest.approx(0.5, abs=0.08)
    assert shuffled["paper", "leaky_shuffled"] > shuffled["paper, no temporal", "leaky_shuffled"]


def test_segments_and_summaries_are_scored_against_a_file(wedding, tmp_path):
    SEEN.select("photo_id", label="truth").write_csv(tmp_path / "labels.csv")
    found = scores(wedding.evaluate("segments", truth=tmp_path / "labels.csv", folds=1))
    assert [found["storyline", metric] for metric in ("ari", "f1_r0", "f1_r2", "d")] == [1, 1, 1, 0]
    assert found["nearest event", "recall_r0"] == 1 > found["equal slices", "precision_r0"]

    album = SEEN.filter(album_id="a1")
    one_per_event = album.unique("truth", keep="first")
    rows = [
        album.with_columns(person=pl.lit("all")),
        one_per_event.with_columns(person=pl.lit("few")),
    ]
    pl.concat(rows).select("photo_id", "person").write_csv(tmp_path / "chosen.csv")
    shares = scores(wedding.evaluate("summaries", truth=tmp_path / "chosen.csv", folds=2))
    for method, summary in {
        "random": len(one_per_event) / len(album),
        "every k-th": album[evenly_spaced(len(album), 5)].join(one_per_event, on="photo_id").height
        / 5,
    }.items():
        assert shares[method, "share"] == pytest.approx((1 + summary) / 2)
    assert {"storyline", "paper", "k-means", "album alone"} < {method for method, _ in shares}


@given(
    st.sets(st.integers(0, 20), min_size=1),
    st.sets(st.integers(0, 20), min_size=1),
    st.integers(0, 2),
)
def test_boundaries_are_matched_as_well_as_they_can_be(found, true, slack):
    is_close = abs(np.subtract.outer(list(found), list(true))) <= slack
    matches = (maximum_bipartite_matching(csr_array(is_close)) >= 0).sum()
    assert list(boundary_scores(sorted(found), sorted(true), slack).values()) == [
        matches / len(found),
        matches / len(true),
        2 * matches / (len(found) + len(true)),
    ]


def test_the_rand_index_is_scikit_learns_and_ignores_repeats():
    true, found = np.random.default_rng(0).integers(6, size=(2, 60))
    expected = pytest.approx(adjusted_rand_score(true, found))
    assert adjusted_rand_index(true, found, np.arange(60)) == expected
    assert adjusted_rand_index(true, found, np.arange(60).repeat(2)) == expected


def test_a_private_photo_is_summarised_only_on_request(database):
    album = pl.DataFrame({"id": ["a", "b"], "title": ["lake", "hill"], "ispublic": [1, 0]})
    assert database.summarize(album)["photo_id"].to_list() == ["a"]
    assert database.summarize(album, include_private=True)["photo_id"].to_list() == ["a", "b"]
