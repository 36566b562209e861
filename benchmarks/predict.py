"""`predict` for one stream in an open connection, beside the first release."""

import polars as pl

from benchmarks.dumps import has_real_data, lake
from benchmarks.measure import Measurement
from benchmarks.release import Version, both_versions
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story

PHOTOS, CODEWORDS, SEEN, GAPS = 245_000, 600, 10, 10
COLUMNS = ("photo_id", "user_id", "taken_at", "activity")

LATER_CALLS = """
import sys, timeit, polars, storyline

stream = polars.read_parquet(sys.argv[2])
with storyline.connect(sys.argv[1]) as database:
    assert len(database.predict(stream)) == int(sys.argv[3])
    print(min(timeit.repeat(lambda: database.predict(stream), number=1, repeat=30)))
"""


def with_gaps(stream: pl.DataFrame, *content: str) -> pl.DataFrame:
    return stream.head(SEEN + GAPS).with_columns(
        pl.when(pl.row_index() < SEEN).then(pl.col(content))
    )


def compare(job: str, known: pl.DataFrame, stream: pl.DataFrame, *options: str) -> Measurement:
    with both_versions() as versions:
        photos, gaps = versions.folder / "photos.parquet", versions.folder / "gaps.parquet"
        known.write_parquet(photos)
        stream.write_parquet(gaps)
        for version in (versions.ours, versions.release):
            version.run("build", version.loaded(photos, *options))

        def later_calls(version: Version) -> tuple[float, float]:
            return float(version.python(LATER_CALLS, version.database, gaps, GAPS)), 0

        return versions.compare(f"predict {GAPS} gaps of one stream; {job}", later_calls, repeats=3)


def by_column() -> Measurement:
    story = invented_story(CODEWORDS)
    unseen = generate(1000, story=story, seed=1).photos.sort("taken_at")
    album = unseen.filter(pl.len().over("album_id") >= SEEN + GAPS)["album_id"][0]
    stream = with_gaps(unseen.filter(album_id=album).select(COLUMNS), "activity")
    known = generate(PHOTOS, story=story).photos.select(COLUMNS)
    return compare(f"{PHOTOS:,} synthetic photos", known, stream, "--codeword", "activity")


def by_text_and_position() -> Measurement:
    photos = lake().sort("taken_at", "photo_id")
    outing = pl.struct("user_id", pl.col("taken_at").str.head(10))
    long = photos.filter(pl.col("title").n_unique().over(outing) >= SEEN + GAPS)
    stream = with_gaps(long.filter(outing == outing.last()), "title", "lat", "lon")
    return compare("Lake Constance", photos.join(stream, on="photo_id", how="anti"), stream)


def run() -> list[Measurement]:
    return [by_column(), *([by_text_and_position()] if has_real_data() else [])]
