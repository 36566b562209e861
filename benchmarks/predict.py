"""`predict` for one stream in an open connection, with a topic of 245,000 synthetic photos."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import storyline
from benchmarks.measure import Measurement, timed
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story

PHOTOS, CODEWORDS, SEEN, GAPS = 245_000, 600, 10, 10
COLUMNS = ("photo_id", "user_id", "taken_at", "activity")


def run() -> list[Measurement]:
    story = invented_story(CODEWORDS)
    unseen = generate(1000, story=story, seed=1).photos.sort("taken_at")
    album = unseen.filter(pl.len().over("album_id") >= SEEN + GAPS)["album_id"][0]
    stream = unseen.filter(album_id=album).select(COLUMNS).head(SEEN + GAPS)
    stream = stream.with_columns(pl.when(pl.row_index() < SEEN).then("activity"))
    with TemporaryDirectory() as folder, storyline.connect(Path(folder, "p.duckdb")) as database:
        photos = generate(PHOTOS, story=story).photos.select(COLUMNS)
        database.load(photos, topic="synthetic", codeword="activity")
        database.build()
        first_seconds, first = timed(lambda: database.predict(stream))
        seconds, again = timed(lambda: database.predict(stream), repeats=20)
    assert len(first) == GAPS
    assert again.equals(first)
    note = f"{GAPS} gaps after {SEEN} photos; {PHOTOS:,} photos, {CODEWORDS} codewords"
    return [
        Measurement("predict one stream, first call", first_seconds, note="reads the model"),
        Measurement("predict one stream, later calls", seconds, note=note),
    ]
