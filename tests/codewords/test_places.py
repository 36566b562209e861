"""Places and their codes, in a database. The town is synthetic."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import StorylineError
from storyline.codewords import crowd_places, photo_codes
from storyline.demo.generator import generate
from storyline.demo.town import CENTRE, SIGHTS, TOWN

IS_UNLOCATED = pl.col("latitude").is_in([0.0, round(CENTRE[0] - 0.0005, 6)])


@pytest.fixture(scope="module")
def codes(town, codes_of):
    return codes_of(town)


def places(codes):
    return codes.filter(descriptor="position")


def test_places_depend_on_neither_seed_nor_row_order(town, codes, codes_of):
    assert_frame_equal(places(codes_of(town.reverse(), seed=7)), places(codes))


def test_codes_do_not_depend_on_the_size_of_a_batch(town, codes, codes_of, monkeypatch):
    for query in photo_codes.BATCH_SIZES:
        monkeypatch.setitem(photo_codes.BATCH_SIZES, query, 200)
    assert_frame_equal(codes_of(town), codes)


def test_a_large_topic_is_fitted_on_some_of_its_people(town, codes_of, monkeypatch):
    monkeypatch.setitem(crowd_places.SAMPLE, "sample_size", 1200)
    monkeypatch.setattr(crowd_places, "MOST_WORD_USES", 1500)
    located = town.filter(~IS_UNLOCATED).drop_nulls("sight")
    placed = located.join(places(codes_of(town, descriptors="position")), on="photo_id")
    assert len(placed.filter(label=pl.col("sight"))) > 0.9 * len(located)


def test_photos_on_the_town_pin_or_without_a_position_are_placed_by_their_words(town, codes):
    placed = town.filter(IS_UNLOCATED).join(places(codes), on="photo_id", how="left")
    is_titled = pl.col("title").str.contains(pl.col("sight"), literal=True)
    assert len(placed.filter(is_titled)) > 10
    assert placed.filter(is_titled)["label"].is_not_null().mean() > 0.9
    assert placed.filter(pl.col("label") != pl.col("sight")).is_empty()


def test_no_text_codeword_repeats_a_place_or_the_topic(codes):
    names = {word.lower() for sight in SIGHTS for word in sight.name.split()} | {TOWN.lower()}
    for label in codes.filter(descriptor="text")["label"].unique():
        assert not set(label.lower().replace(",", "").split()) <= names


def test_only_new_and_changed_photos_are_encoded_again(town, codes, codes_of, monkeypatch):
    castle, pier = (next(each for each in SIGHTS if word in each.name) for word in ("Cas", "Pier"))
    old = town.filter(IS_UNLOCATED, pl.col("title").str.contains(castle.name))[:2]
    changes = pl.concat(
        [
            old[0].with_columns(title=pl.lit(pier.name), tags=pl.lit("pier")),
            old[1].with_columns(latitude=pier.position[0], longitude=pier.position[1]),
            old[0].with_columns(photo_id=pl.lit("1")),
        ]
    )
    seen, encode = [], photo_codes._encode

    def spy(topic, descriptor, query, encoder):
        encode(topic, descriptor, query, lambda batch: seen.append(batch) or encoder(batch))

    monkeypatch.setattr(photo_codes, "_encode", spy)
    after = codes_of(town, changes)
    assert sum(len(batch) for batch in seen if len(batch) < 10) <= 2 * len(changes)
    assert sum(len(batch) for batch in seen) <= 2 * (len(town) + len(changes))
    labels = changes.join(places(after), on="photo_id", maintain_order="left")["label"]
    assert labels.to_list() == [pier.name, pier.name, castle.name]
    assert_frame_equal(*(each.join(changes, on="photo_id", how="anti") for each in (after, codes)))


def test_one_person_on_a_trip_has_places(town, codes_of):
    trip = town.filter(~IS_UNLOCATED).drop_nulls("sight")[:200].with_columns(owner=pl.lit("me"))
    placed = trip.join(places(codes_of(trip, descriptors="position")), on="photo_id")
    assert len(placed) > 190
    assert placed["label"].n_unique() >= 8


def test_the_main_descriptor_follows_the_evidence_or_the_setting(database):
    def main(**settings):
        database.build(settings=settings)
        return database.sql("SELECT main_descriptor FROM topics").item()

    photos = generate(400).photos
    has_gps = pl.col("user_id").rank("dense") <= 5
    database.load(photos.with_columns(pl.when(has_gps).then(pl.col("lat", "lon"))), topic="t")
    assert main() == "text"
    assert main(main_descriptor="position") == "position"
    with pytest.raises(StorylineError, match="'position'"):
        main(main_descriptor="positon")
