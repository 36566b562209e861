"""A synthetic dump in which one person has an id like Flickr's, and an activity of their own."""

import polars as pl

from storyline.demo.generator import generate

GONE, THEIR_ACTIVITY = "70000042@N07", "Zebediah Cottage"
_dump = generate(300)
FRIENDS = _dump.friendships.with_columns(pl.col("user_a", "user_b").replace("u0-00003", GONE))
PHOTOS = _dump.photos.with_columns(pl.col("user_id").replace("u0-00003", GONE)).with_columns(
    activity=pl.when(user_id=GONE, activity="station")
    .then(pl.lit(THEIR_ACTIVITY))
    .otherwise(pl.col("activity").replace("cafe", "Café Größe"))
)
SETTINGS = {"descriptors": ["activity", "position"]}
