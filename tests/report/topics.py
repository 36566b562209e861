"""The topic that the tests of the report and of the plots share."""

import shutil
from functools import cache

import polars as pl

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw

MARKUP = '<b>x</b></script><img src=x onerror="document.title=1">{{7*7}}&amp;'
TOPIC = f"sea/side {MARKUP}"
NAMES = {"station": MARKUP, "cafe": "Café Möwe", "market": "拙政园", "harbour": r"$x$ $\nope$"}


@cache
def seaside(base):
    """The demo's story, with markup wherever users' text can be, and a broken picture."""
    folder = base / "secret-folder"
    folder.mkdir()
    photos = generate(1500).photos
    for activity in photos["activity"].unique():
        (folder / f"{activity}.jpg").write_bytes(draw(activity, 0))
    (folder / "broken.jpg").write_text("no picture")
    photos = photos.with_columns(
        image_path=pl.when(pl.int_range(pl.len()) > 0)
        .then(pl.format("{}.jpg", "activity"))
        .otherwise(pl.lit("broken.jpg")),
        activity=pl.col("activity").replace(NAMES),
        circle=pl.col("user_id").str.tail(1),
        user_id=pl.format("{}<i>", "user_id"),
        album_id=pl.format("{}<i>", "album_id"),
        license=pl.lit("CC BY 2.0"),
    )
    photos.write_csv(folder / "photos.csv", datetime_format="%F %T")
    with connect(folder / "test.duckdb") as database:
        database.load(folder / "photos.csv", topic=TOPIC, codeword="activity", keep=["circle"])
        database.build(settings={"descriptors": "activity,circle"})
        database.evaluate("moves", folds=2)
        # Analysis strips the tags from captions; the page must not rely on that.
        for change in ("prototypical_captions SET caption", "event_centres SET name"):
            database.sql(f"UPDATE _internal.{change} = $text || event_id", write=True, text=MARKUP)
    return database.path


def far_apart(built, database):
    """Copy the topic into `database`, with its beach on another continent."""
    shutil.copy(built.path, database.path)
    move = "UPDATE _internal.codeword_profiles SET lon = lon + 90 WHERE label = 'beach'"
    database.sql(move, write=True)
