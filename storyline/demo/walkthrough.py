"""Writes the demo's dump into a folder, then loads and builds it."""

from pathlib import Path

import polars as pl

from storyline.api import Storyline, connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from storyline.demo.town import generate_town
from storyline.errors import StorylineError
from storyline.runtime.progress import log, track

TOPIC = "seaside"
NOTICE = "Written by `storyline demo`. All of it is synthetic, and the next demo overwrites it.\n"


def run_demo(folder: Path, photos: int) -> Storyline:
    _claim(folder)
    log.info("Writing a synthetic dump of %s photos to %s.", f"{photos:,}", folder.resolve())
    dump = generate(photos)
    _with_pictures(dump.photos, folder).write_csv(folder / "photos.csv", datetime_format="%F %T")
    dump.friendships.write_csv(folder / "friendships.csv")
    unseen = _with_pictures(generate(60, seed=1).photos, folder)
    unseen.write_csv(folder / "unseen.csv", datetime_format="%F %T")
    _with_gaps(unseen).write_csv(folder / "gaps.csv", datetime_format="%F %T")
    generate_town().drop("sight").write_csv(folder / "town.csv", datetime_format="%F %T")

    database = connect(folder / "demo.duckdb")
    database.load(
        folder / "photos.csv", folder / "friendships.csv", topic=TOPIC, codeword="activity"
    )
    log.info("Building. The first run also compiles the solvers.")
    database.build()
    return database


def _claim(folder: Path) -> None:
    """Make sure that the demo overwrites only its own files."""
    notice = folder / "SYNTHETIC.txt"
    is_ours = notice.is_file() and notice.read_text(encoding="utf-8") == NOTICE
    names = ["demo.duckdb", "demo.duckdb.wal", "photos.csv", "friendships.csv", "unseen.csv"]
    names += ["gaps.csv", "town.csv", "pictures", notice.name]
    if not is_ours and (taken := [name for name in names if (folder / name).exists()]):
        raise StorylineError(f"{folder / taken[0]} is not the demo's. Name another folder.")
    if (folder / "demo.duckdb").exists():
        with connect(folder / "demo.duckdb") as earlier:
            if len(earlier.sql("FROM loads")) > 1:
                raise StorylineError(
                    f"{earlier.path} holds your own data too. Name another folder."
                )
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    notice.write_text(NOTICE, encoding="utf-8")
    for name in names[:2]:
        (folder / name).unlink(missing_ok=True)


def _with_pictures(photos: pl.DataFrame, folder: Path) -> pl.DataFrame:
    photos = photos.with_columns(image_path=pl.format("pictures/{}.jpg", "photo_id"))
    rows = photos.select("photo_id", "activity", "image_path").rows()
    for photo_id, activity, image_path in track(rows, "Drawing pictures"):
        (folder / image_path).write_bytes(draw(activity, int(photo_id[1:].replace("-", ""))))
    return photos


def _with_gaps(photos: pl.DataFrame) -> pl.DataFrame:
    """The same outings, with every fourth photo reduced to its user and time."""
    has_content = pl.int_range(pl.len()) % 4 != 3
    keys = ["photo_id", "user_id", "taken_at"]
    return photos.select(*keys, pl.when(has_content).then(pl.exclude(*keys, "album_id")))
