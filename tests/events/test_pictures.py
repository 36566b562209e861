"""Pictures as evidence: a dense stream's segments, and captions offered by likeness."""

from datetime import timedelta

import numpy as np
import polars as pl

from tests.events.albums import START, agreement, albums, built, with_pictures

SCENES = ["station", "boat", "cafe", "fireworks"]


def test_a_dense_stream_gets_long_segments(scratch, tmp_path):
    truth = np.repeat(SCENES, 30)
    is_glance = np.arange(120) % 6 == 3
    shown = np.where(is_glance, np.roll(truth, 60), truth)
    photos = pl.DataFrame({"truth": shown}).select(
        "truth",
        photo_id=pl.int_range(120).cast(pl.String),
        user_id=pl.lit("ann"),
        taken_at=pl.Series([START + timedelta(seconds=30 * number) for number in range(120)]),
    )
    labels = built(scratch, with_pictures(photos, tmp_path), "photo_events")
    assert agreement(labels, photos.with_columns(truth=truth)) == 1
    assert built(scratch, None, "photo_events", change_weight=0)["segment"].max() > 30


def test_a_picture_gets_a_caption_only_if_several_people_gave_it_to_its_like_nearby(
    database, tmp_path
):
    photos = albums(5, {scene: [f"The {scene}"] for scene in SCENES}, shuffled=True).with_columns(
        title=pl.when(truth="boat").then(pl.col("user_id") + "'s boat").otherwise("title"),
        lat=52.3,
        lon=4.8,
    )
    database.load(with_pictures(photos, tmp_path), topic="trips")
    database.build()

    def captions(lat, lon):
        unseen = pl.DataFrame({"truth": ["station", "boat", "beach"], "photo_id": ["1", "2", "3"]})
        source = with_pictures(unseen.with_columns(lat=lat, lon=lon, album_id=1), tmp_path)
        return database.summarize(source)["caption"].to_list()

    assert captions(52.35, 4.85) == ["The station", None, None]
    assert captions(35.7, 139.7) == [None, None, None]
