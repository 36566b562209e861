"""Raw dumps of any size: the photos of Lake Constance (wzehui), copied with new users."""

import os
from pathlib import Path

import duckdb
import polars as pl

COPIES = """
    COPY (
        SELECT
            photo_id || '-' || copy AS photo_id,
            user_id || '-' || copy AS user_id,
            * EXCLUDE (photo_id, user_id, copy)
        FROM (SELECT range AS copy FROM range($first, $first + $photos // 15000 + 1))
        CROSS JOIN lake
        ORDER BY copy, user_id, taken_at, photo_id
        LIMIT $photos
    ) TO '{path}'
"""


def has_real_data() -> bool:
    return "STORYLINE_DATA" in os.environ


def real_file(name: str) -> Path:
    return Path(os.environ["STORYLINE_DATA"], name)


def lake(*, tags: bool = False) -> pl.DataFrame:
    """It has no tags of its own, so it can borrow those of Dresden's photos (Dunkel, TagMaps)."""
    photos = pl.read_csv(
        real_file("raw/lake-constance.csv"), separator=";", encoding="cp1252", infer_schema=False
    )
    photos = photos.filter(datetakenunknown="0").select(
        photo_id="userid",
        user_id="owner",
        taken_at="datetaken",
        title="title",
        lat=pl.col("latitude").cast(float),
        lon=pl.col("longitude").cast(float),
    )
    if tags:
        borrowed = pl.read_csv(real_file("raw/dresden.csv"), infer_schema=False)["hashtags"]
        photos = photos.with_columns(tags=borrowed.head(len(photos)).str.split(";"))
    return photos


def wordy(photos: int) -> pl.DataFrame:
    """Copies whose texts all differ: titles of about 90 letters, and some 15 tags."""
    one = lake(tags=True).sort("taken_at", "photo_id")
    table = pl.concat(
        one.with_columns(pl.col("photo_id", "user_id") + f"-{copy}")
        for copy in range(photos // len(one) + 1)
    ).head(photos)
    titles = [pl.col("title").shuffle(seed) for seed in range(3)]
    return table.with_columns(
        title=pl.concat_str("title", *titles, separator=", ", ignore_nulls=True),
        tags=pl.concat_list(pl.col("tags").shuffle(seed).fill_null([]) for seed in range(4)),
    )


def write_copies(path: Path, photos: int, *, tags: bool = False, first_copy: int = 0) -> Path:
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.register("lake", lake(tags=tags))
        connection.execute(COPIES.format(path=path), {"first": first_copy, "photos": photos})
    return path
