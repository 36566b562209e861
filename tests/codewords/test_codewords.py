import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_rand_score

from storyline import StorylineError
from storyline.demo.generator import generate

PHOTOS = generate(900).photos


def top_codewords(database, descriptor):
    codes = database.sql("FROM photo_codewords WHERE rank = 1 AND descriptor = $d", d=descriptor)
    return codes.join(PHOTOS, on="photo_id")


def test_text_and_position_recover_the_planted_scenes(database):
    database.load(PHOTOS, topic="t")
    database.build()
    places, subjects = top_codewords(database, "position"), top_codewords(database, "text")
    assert adjusted_rand_score(places["activity"], places["label"]) > 0.95
    assert adjusted_rand_score(subjects["activity"], subjects["label"]) > 0.5
    assert "lighthouse" in places.filter(activity="lighthouse")["label"][0]


def test_one_prolific_user_shapes_no_label(database):
    flood = pl.concat([PHOTOS.filter(activity="beach")] * 40).with_columns(
        photo_id=pl.format("flood{}", pl.int_range(pl.len())),
        user_id=pl.lit("flood"),
        album_id=pl.lit("flood"),
        title=pl.format("zebra {}", "title"),
    )
    database.load(pl.concat([PHOTOS, flood]), topic="t")
    database.build()
    assert not database.sql("FROM codewords")["label"].str.contains("zebra").any()
    places = top_codewords(database, "position")
    assert adjusted_rand_score(places["activity"], places["label"]) > 0.95


def test_a_new_category_gets_a_new_id_and_the_others_keep_theirs(database):
    database.load(PHOTOS.filter(pl.col("activity") != "beach"), topic="t", codeword="activity")
    database.build()
    before = dict(database.sql("SELECT label, codeword_id FROM codewords").rows())
    database.load(PHOTOS, topic="t", codeword="activity")
    database.build()
    after = dict(database.sql("SELECT label, codeword_id FROM codewords").rows())
    assert after == before | {"beach": max(before.values()) + 1}


def test_a_mistyped_descriptor_is_refused_and_not_stored(database):
    database.load(PHOTOS.head(30), topic="t")
    with pytest.raises(StorylineError, match="'position'"):
        database.build(settings={"descriptors": "positon"})
    assert database.status()["settings"].to_list() == [""]


def test_a_corrected_photo_is_encoded_again(database):
    database.load(PHOTOS, topic="t")
    database.build()
    wrong, right = (
        PHOTOS.filter(activity=name, title=title)[:1]
        for name, title in [("boat", "Our boat"), ("sunset", "The sunset")]
    )
    database.load(wrong.with_columns(right.select("title", "lat", "lon")), topic="t")
    assert "codeword_centres" not in database.build()["step"]
    query = "SELECT label, weight FROM photo_codewords WHERE photo_id = $id ORDER BY label"
    assert_frame_equal(*(database.sql(query, id=each["photo_id"][0]) for each in (wrong, right)))
