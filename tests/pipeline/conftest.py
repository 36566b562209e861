import shutil

import polars as pl
import pytest

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw


@pytest.fixture(scope="session")
def everything_built(tmp_path_factory):
    """A topic with every kind of input: categories, text, positions, pictures and friends."""
    folder, dump = tmp_path_factory.mktemp("everything"), generate(400)
    paths = pl.when(pl.int_range(pl.len()) < 30).then(f"{folder}/" + pl.col("photo_id") + ".jpg")
    photos = dump.photos.with_columns(
        pl.when(pl.int_range(pl.len()) % 10 > 0).then(pl.col("lat", "lon")),
        image_path=paths,
        tags=pl.format("marlhaven{}", "activity"),
    )
    for seed, (activity, path) in enumerate(photos.select("activity", "image_path")[:30].rows()):
        (folder / path).write_bytes(draw(activity, seed))
    with connect(folder / "everything.duckdb") as database:
        database.load(photos, dump.friendships, topic="t", keep=["activity"])
        database.build(settings={"descriptors": "activity,text,position,tiny"})
        database.personalize(month=7)
    return database.path


@pytest.fixture
def everything(everything_built, database):
    shutil.copy(everything_built, database.path)
    return database
