"""Builds of a raw dump beside the first release: the first, a later one, and many small topics."""

from functools import partial
from pathlib import Path

import polars as pl

from benchmarks.dumps import has_real_data, lake, write_copies
from benchmarks.measure import Measurement
from benchmarks.release import Version, both_versions

TOPICS, TOPIC_PHOTOS = 200, 40


def build(source: Path, options: list[str], version: Version) -> tuple[float, float]:
    return version.run("build", version.loaded(source), *options)


def run() -> list[Measurement]:
    if not has_real_data():
        return []
    with both_versions() as versions:
        photos = lake()
        whole = write_copies(versions.folder / "lake.parquet", len(photos))
        many = versions.folder / "many.parquet"
        photos.sort("taken_at", "photo_id").tail(TOPICS * TOPIC_PHOTOS).with_columns(
            topic=pl.format("part {}", pl.row_index() // TOPIC_PHOTOS)
        ).write_parquet(many)
        once, in_parts = partial(build, whole, []), partial(build, many)
        return [
            versions.compare("the first build after installing, Lake Constance", once),
            versions.compare("a later build of the same", once, repeats=3),
            versions.compare("200 topics of 40 photos", partial(in_parts, [])),
            versions.compare("the same on one thread", partial(in_parts, ["--threads", "1"])),
        ]
