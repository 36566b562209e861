"""`predict` for one stream in an open connection, beside the first release."""

import polars as pl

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
    assert len(database.predict(stream)) == stream["activity"].null_count()
    print(min(timeit.repeat(lambda: database.predict(stream), number=1, repeat=30)))
"""


def run() -> list[Measurement]:
    story = invented_story(CODEWORDS)
    unseen = generate(1000, story=story, seed=1).photos.sort("taken_at")
    album = unseen.filter(pl.len().over("album_id") >= SEEN + GAPS)["album_id"][0]
    stream = unseen.filter(album_id=album).select(COLUMNS).head(SEEN + GAPS)
    stream = stream.with_columns(pl.when(pl.row_index() < SEEN).then("activity"))
    with both_versions() as versions:
        photos, gaps = versions.folder / "photos.parquet", versions.folder / "gaps.parquet"
        generate(PHOTOS, story=story).photos.select(COLUMNS).write_parquet(photos)
        stream.write_parquet(gaps)
        for version in (versions.ours, versions.release):
            version.run("build", version.loaded(photos, "--codeword", "activity"))

        def later_calls(version: Version) -> tuple[float, float]:
            return float(version.python(LATER_CALLS, version.database, gaps)), 0

        job = f"predict {GAPS} gaps of one stream; {PHOTOS:,} synthetic photos"
        return [versions.compare(job, later_calls, repeats=3)]
