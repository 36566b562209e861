"""How many of the 30 busiest places keep their name when a fifth of the people are left out.

Reads $STORYLINE_DATA. A place keeps its name if the place that most of its people are in
afterwards has the same label. The baseline is k-means, with the same naming.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import storyline
from benchmarks.measure import Measurement, timed
from storyline.database.files import open_database
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import copy_photos, fit, workspace
from storyline.runtime.resources import Resources

SOURCES = ("raw/lake-constance.csv", "raw/dresden.csv", "suzhou/photos.csv")
BUSIEST, SHARE = 30, 0.8
SEEDS = range(100, 110)


def placed(origin: Topic, photos: pl.DataFrame, method: str) -> pl.DataFrame:
    """The photos with the `label` of their place, in a fit that sees no others."""
    with workspace(origin, {"descriptors": "position", "place_method": method}) as topic:
        copy_photos(origin, topic, photos["photo_id"])
        fit(topic, "photo_codewords")
        return photos.join(topic.frame("photo_codewords").filter(rank=1), on="photo_id")


def kept_names(whole: pl.DataFrame, part: pl.DataFrame) -> int:
    people = pl.col("user_id").n_unique().cast(pl.Int64)
    busiest = whole.group_by("label").agg(people).sort(-pl.col("user_id"), "label").head(BUSIEST)
    heirs = (
        whole.join(part.select("photo_id", heir="label"), on="photo_id")
        .group_by("label", "heir")
        .agg(people)
        .sort(-pl.col("user_id"), "heir")
        .unique("label", keep="first")
    )
    return len(heirs.join(busiest, on="label").filter(pl.col("label") == pl.col("heir")))


def trials(source: Path, method: str, seeds: Iterable[int]) -> Iterator[int]:
    with TemporaryDirectory() as folder:
        with storyline.connect(Path(folder, "places.duckdb")) as loading:
            loading.load(source, topic="dump")
            photos = loading.sql("SELECT photo_id, user_id FROM photos")
        users = photos["user_id"].unique().sort()
        with open_database(loading.path, Resources()) as database, Topic(database, "dump") as dump:
            whole = placed(dump, photos, method)
            for seed in seeds:
                drawn = np.random.default_rng(seed).permutation(len(users))
                some = users.gather(drawn[: round(SHARE * len(users))]).to_frame()
                yield kept_names(whole, placed(dump, photos.join(some, on="user_id"), method))


def run(methods: Iterable[str] = ("crowd", "kmeans")) -> list[Measurement]:
    if "STORYLINE_DATA" not in os.environ:
        return []
    measurements = []
    for name in SOURCES:
        source = Path(os.environ["STORYLINE_DATA"], name)
        for method in methods:
            seconds, kept = timed(lambda s=source, m=method: list(trials(s, m, SEEDS)))
            note = f"{np.mean(kept):.1f} of {BUSIEST} keep their name ({min(kept)} to {max(kept)})"
            job = f"{name}: {len(SEEDS)} fits on {SHARE:.0%} of the people, {method}"
            measurements.append(Measurement(job, seconds, note=note))
    return measurements


if __name__ == "__main__":
    for measured in run(sys.argv[1:] or ["crowd"]):
        print(measured.job, measured.note, sep="\t")
