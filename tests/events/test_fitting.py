from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.sparse import csr_array

from storyline.database.files import scratch_database
from storyline.database.topics import MODEL, mark_changed
from storyline.events import sequences
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from storyline.runtime.resources import Resources
from tests.events.albums import (
    MOMENTS,
    SIGHTS,
    START,
    WEDDING,
    agreement,
    albums,
    built,
    load,
    stories,
    with_pictures,
)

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


def test_words_of_the_whole_topic_make_no_event(scratch):
    photos = stories(150)
    labels, words = built(scratch, photos, "photo_events", "event_words")
    labels = labels.join(photos, on="photo_id")
    for moment in MOMENTS:
        [event] = labels.filter(truth=moment)["event"].unique()
        assert moment in event
        assert set(labels.filter(event=event)["truth"]) == {moment}
    assert {"bride", "groom"}.isdisjoint(words.filter("is_keyword")["word"])


@pytest.mark.parametrize("photos", [stories(150), albums(30)], ids=["keywords", "script"])
def test_another_seed_and_a_few_photos_less_keep_the_ids(scratch, photos):
    before = built(scratch, photos, "photo_events")
    gone = photos["photo_id"].sample(7, seed=0)
    scratch.execute("DELETE FROM photo_topics WHERE photo_id IN $gone", gone=gone.to_list())
    mark_changed(scratch, ["photo_topics"])
    after = built(scratch, None, "photo_events", seed=1)
    both = before.join(after, on="photo_id")
    assert len(both) == len(photos) - 7
    assert (both["event_id"] == both["event_id_right"]).mean() > 0.97


def test_tags_stand_in_for_a_missing_caption(scratch):
    is_tagged = pl.int_range(pl.len()) % 2 == 0
    photos = albums(8, SIGHTS, shuffled=True).with_columns(
        title=pl.when(~is_tagged).then("title"),
        tags=pl.when(is_tagged).then("truth").otherwise(pl.lit("castle")),
    )
    assert agreement(built(scratch, photos, "photo_events"), photos) == 1


def test_a_run_together_tag_joins_its_caption_and_a_tag_on_everything_is_no_event(scratch):
    sights = {sight: [f"Old {sight}"] for sight in SIGHTS}
    turn = pl.int_range(pl.len()) % 5
    photos = albums(20, sights).with_columns(
        title=pl.when(turn < 2).then("title"),
        tags="marlhaven " + pl.when(turn == 2).then("old" + pl.col("truth")).otherwise(pl.lit("")),
    )
    labels = built(scratch, photos, "photo_events")
    assert agreement(labels, photos.filter(turn <= 2)) > 0.95
    assert set(labels.join(photos.filter(turn > 2), on="photo_id")["event_id"]) == {0}


def test_each_photo_is_judged_by_the_counts_of_the_others():
    random = np.random.default_rng(0)
    beliefs, vectors = random.dirichlet(np.ones(3), 12), random.normal(size=(12, 4))
    words = np.column_stack([np.ones(12), random.random((12, 5)) < 0.5])
    uses, prior = words.sum(axis=0), sequences.WORD_PRIOR * 12
    by_words = sequences.of_words(csr_array(words))(beliefs)
    by_vectors = sequences.of_vectors(vectors, 2)(beliefs)
    for photo in range(12):
        others = beliefs * (np.arange(12) != photo)[:, None]
        counts = others.T @ words + prior * np.sqrt(uses) / np.sqrt(uses).sum()
        shares = counts / counts.sum(axis=1, keepdims=True)
        mixed = (1 - sequences.BACKGROUND) * shares + sequences.BACKGROUND * uses / uses.sum()
        weight = np.sqrt(sequences.TYPICAL_WORDS / words[photo].sum())
        assert by_words[photo] == pytest.approx(weight * np.log(mixed) @ words[photo])
        sums = others.T @ vectors
        cosines = sums @ vectors[photo] / np.sqrt((sums**2).sum(axis=1) + 1)
        assert by_vectors[photo] == pytest.approx(2 * cosines)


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
        mark_changed(scratch, [MODEL])
        fit(topic, "events")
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
        "storyline.features.text.caption_vectors.embed_sentences",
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
