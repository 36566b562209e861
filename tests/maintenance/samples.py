"""A synthetic dump in which one person has an id like Flickr's, and two activities of their own."""

import polars as pl

from storyline.demo.generator import generate

GONE = "70000042@N07"
THEIR_HOUSE, THEIR_SHED = "Zebediah Cottage", "Zebediah Shed"
_dump = generate(300)
FRIENDS = _dump.friendships.with_columns(pl.col("user_a", "user_b").replace("u0-00003", GONE))
PHOTOS = _dump.photos.with_columns(pl.col("user_id").replace("u0-00003", GONE)).with_columns(
    activity=pl.when(pl.int_range(pl.len()) % 2 == 0, user_id=GONE)
    .then(pl.lit(THEIR_HOUSE))
    .when(user_id=GONE)
    .then(pl.lit(THEIR_SHED))
    .otherwise(pl.col("activity").replace("cafe", "Café Größe"))
)
SETTINGS = {"descriptors": ["activity", "position"]}
