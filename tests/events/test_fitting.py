from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline.database.files import scratch_database
from storyline.pipeline.build import build_topic
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources
from tests.events.albums import START, WEDDING, agreement, albums, built, load, with_pictures

SIGHTS = {
    word: [word]
    for word in "castle market bridge museum tower harbour garden church palace beach".split()  # noqa: SIM905
}
SCENES = {scene: [f"The {scene}"] for scene in ("station", "boat", "cafe", "fireworks")}


def test_events_have_names_captions_and_an_order(scratch):
    photos = albums(20).with_columns(
        title=pl.when(pl.int_range(pl.len()) % 9 == 0).then(pl.lit("IMG_7")).otherwise("title")
    )
    labels, events, captions = built(scratch, photos, "photo_events", "events", "event_captions")
    told = photos.filter(pl.col("title") != "IMG_7")
    assert agreement(labels, told) == 1
    assert set(labels.join(told, on="photo_id", how="anti")["event"]) == {"miscellaneous"}
    names = events.filter(~pl.col("is_misc")).sort("usual_position")["name"]
    for name, word in zip(names, ["aisle", "vow", "toast", "cake", "dance"], strict=True):
        assert word in name
    quoted = captions.join(photos, on="photo_id").join(labels, on=["photo_id", "event_id"])
    assert len(quoted) == 10
    assert quoted["caption"].equals(quoted["title"])


@pytest.mark.parametrize(
    "photos",
    [
        albums(1, SIGHTS),
        albums(6, SIGHTS, shuffled=True),
        albums(60, SIGHTS, shuffled=True, most_events=3),
    ],
    ids=["one album", "no order", "few events an album"],
)
def test_one_word_captions_stay_apart(scratch, photos):
    assert agreement(built(scratch, photos, "photo_events"), photos) == 1


def test_particles_and_order_tell_events_apart(scratch):
    steps = ["Buying a ticket", "Getting on the train", "Finding a seat", "Getting off the train"]
    photos = albums(30, {step: [step] for step in steps})
    assert agreement(built(scratch, photos, "photo_events"), photos) == 1


def test_shuffled_albums_get_no_confident_order(scratch):
    order = built(scratch, albums(150, shuffled=True), "event_order")
    assert len(order) == 20
    assert order["probability"].max() < 0.62


def test_one_prolific_user_makes_no_event(scratch):
    crowd = albums(8)
    flood = albums(60, SIGHTS, prefix="b").with_columns(user_id=pl.lit("prolific"))
    labels = built(scratch, pl.concat([crowd, flood]), "photo_events")
    assert agreement(labels, crowd) == 1
    assert set(labels.join(flood, on="photo_id")["event_id"]) == {0}


def test_row_order_and_threads_change_nothing(scratch):
    photos = albums(25, WEDDING | SIGHTS, most_events=6)
    relations = ("photo_events", "event_words", "event_links", "order_weights")
    with scratch_database(Resources(threads=1)) as other:
        shuffled = built(other, photos.sample(fraction=1, shuffle=True, seed=1), *relations)
    for ours, theirs in zip(built(scratch, photos, *relations), shuffled, strict=True):
        assert_frame_equal(ours, theirs, check_row_order=False, abs_tol=1e-5)


def test_a_refit_keeps_ids_and_gives_new_events_new_ones(scratch):
    before = built(scratch, albums(10), "events")
    load(scratch, albums(6, {"arrival": ["The limousine"]} | WEDDING, prefix="b"))
    with Topic(scratch, "t") as topic:
        build_topic(topic, refit=True)
        after = topic.frame("events")
    assert after.filter(name="limousine")["event_id"].item() == before["event_id"].max() + 1
    kept = before.join(after, on="event_id").select("name", "name_right").rows()
    assert len(kept) == len(before)
    assert all(set(old.split()) & set(new.split()) for old, new in kept)


def test_the_papers_largest_cluster_is_miscellaneous(scratch):
    photos = albums(12, {"filler": ["Guests"]} | SCENES)
    more = photos.filter(truth="filler").with_columns(
        photo_id=pl.col("photo_id") + "x", taken_at=pl.col("taken_at") + timedelta(hours=5)
    )
    labels = built(scratch, pl.concat([photos, more]), "photo_events", preset="paper")
    assert agreement(labels, photos) == 1
    assert set(labels.join(more, on="photo_id")["event"]) == {"miscellaneous"}


@pytest.mark.parametrize("captioned_share", [0, 0.4])
def test_photos_without_captions_get_events_from_their_pictures(scratch, tmp_path, captioned_share):
    photos = albums(10, SCENES, shuffled=True)
    is_captioned = pl.Series(np.random.default_rng(0).random(len(photos)) < captioned_share)
    photos = photos.with_columns(title=pl.when(is_captioned).then("title"))
    labels = built(scratch, with_pictures(photos, tmp_path), "photo_events")
    assert agreement(labels, photos.filter(~is_captioned)) > 0.9


def test_sentence_embeddings_place_captions_of_unknown_words(scratch, monkeypatch):
    axes = {caption: axis for axis, each in enumerate(WEDDING.values()) for caption in each}
    axes["Gâteau"] = axes["The cake"]
    monkeypatch.setattr(
        "storyline.features.pictures.deep.embed_sentences",
        lambda captions, _model: np.eye(8, dtype=np.float32)[[axes[each] for each in captions]],
    )
    photos = albums(10)
    foreign = (
        photos.filter(truth="cake")
        .head(1)
        .with_columns(
            photo_id=pl.lit("new"), album_id=pl.lit("new"), title=pl.lit("Gâteau"), taken_at=START
        )
    )
    built(scratch, photos, "photo_events", text_model="stand-in")
    labels = built(scratch, foreign, "photo_events")
    assert agreement(labels, pl.concat([photos, foreign])) == 1
