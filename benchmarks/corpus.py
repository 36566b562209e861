"""Synthetic corpora the size of the two papers', loaded and built through the command line."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.measure import Measurement, command
from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story


def coded(photos: int, topics: int) -> pl.DataFrame:
    """Streams of about 75 photos, each with one of 600 codewords."""
    return pl.concat(
        generate(photos // topics, story=invented_story(600, seed), photos_per_visit=7.8, seed=seed)
        .photos.select("photo_id", "user_id", "taken_at", "activity")
        .with_columns(topic=pl.lit(f"topic {seed}"))
        for seed in range(topics)
    )


def captioned(photos: int, topics: int) -> pl.DataFrame:
    """Albums of about 43 photos, over 40 events."""
    return pl.concat(
        generate(photos // topics, story=invented_story(40, seed), photos_per_visit=4.35, seed=seed)
        .photos.select("photo_id", "user_id", "album_id", "taken_at", "title")
        .with_columns(topic=pl.lit(f"topic {seed}"))
        for seed in range(topics)
    )


def load_and_build(job: str, photos: pl.DataFrame) -> Measurement:
    with TemporaryDirectory() as folder:
        source, path = Path(folder, "photos.csv"), Path(folder, "corpus.duckdb")
        photos.write_csv(source)
        options = ["--codeword", "activity"] if "activity" in photos else []
        load, load_peak = command("load", path, source, *options)
        build, build_peak = command("build", path)
        with connect(path) as database:
            assert database.check()["violations"].sum() == 0
            status = database.status()
            assert status["photos"].sum() == len(photos)
        note = (
            f"load {load:.0f} s, build {build:.0f} s, {max(load_peak, build_peak):.1f} GB; "
            f"{status['albums'].sum():,} albums; file {path.stat().st_size / 2**20:,.0f} MB"
        )
    return Measurement(job, load + build, note=note)


def run() -> list[Measurement]:
    load_and_build("compiling", captioned(2000, 1))
    return [
        load_and_build("3.3 million photos with codewords, 24 topics", coded(3_300_000, 24)),
        load_and_build("1.5 million captioned photos, 12 topics", captioned(1_500_000, 12)),
    ]
