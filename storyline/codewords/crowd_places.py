"""The places that the crowd's positions and words give."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from storyline.codewords.locating import covering, points_of
from storyline.pipeline.topic import Topic
from storyline.solvers.places.finding import AREA_RADIUS, SIGHT_RADIUS, Places, find_places
from storyline.solvers.places.groups import links
from storyline.solvers.places.words import Words

SAMPLE = {"sample_size": 150_000, "cell_size": 20.0}
MOST_WORD_USES = 750_000
MOST_PLACES = 1000
SMALLEST_CROWD = 5
"""With fewer people at shared places, a topic is somebody's trip, and each photo has a vote."""


@dataclass(frozen=True)
class CrowdPlaces:
    """In both frames, `codeword_id` is only a number for the place."""

    peaks: pl.DataFrame
    spots: pl.DataFrame


def crowd_places(topic: Topic, sample: pl.DataFrame, bounded: pl.DataFrame) -> CrowdPlaces:
    """The places outside those that the analyst has `bounded` with a radius or an outline.

    `sample` has rows of place_sample.
    """
    is_listed = covering(sample, bounded) >= 0
    is_crowd = sample["user_id"].filter(is_listed).n_unique() >= SMALLEST_CROWD
    rest = sample.filter(~is_listed)
    if is_crowd or rest["user_id"].n_unique() >= SMALLEST_CROWD:
        cells, found = _find(topic, rest, "user_id")
        is_crowd |= found.people >= SMALLEST_CROWD
    if not is_crowd:
        cells, found = _find(topic, rest, "photo_id")
    peaks = cells[found.peaks].with_columns(codeword_id=np.arange(len(found.peaks)))
    spots = cells[found.spots].with_columns(
        codeword_id=found.place_of_spot,
        reach=np.where(found.is_sight[found.place_of_spot], SIGHT_RADIUS / 2, AREA_RADIUS / 2),
    )
    return CrowdPlaces(peaks, spots)


def _find(topic: Topic, photos: pl.DataFrame, voter: str) -> tuple[pl.DataFrame, Places]:
    photos = photos.select(
        "sample_row",
        lat="cell_lat",
        lon="cell_lon",
        visitor=pl.col(voter).rank("dense").cast(pl.Int32) - 1,
    ).sort("lat", "lon")
    photos = photos.with_columns(cell=pl.struct("lat", "lon").rle_id().cast(pl.Int32))
    cells = photos.filter(pl.col("cell").is_first_distinct()).select("lat", "lon")
    cell, visitor = photos["cell"].to_numpy(), photos["visitor"].to_numpy()
    visitors = links(cell, visitor, (len(cells), visitor.max(initial=0) + 1))
    is_by_people = voter == "user_id"
    words = _words(topic, photos) if is_by_people else Words(*np.empty((3, 0), dtype=np.int32))
    most = topic.settings.codewords or MOST_PLACES
    job = topic.database.executor.submit(
        find_places, points_of(cells), visitors, words, most, fewest=2 if is_by_people else 1
    )
    return cells, job.result()


def _words(topic: Topic, photos: pl.DataFrame) -> Words:
    entries = (
        topic.frame("place_words", most_rows=MOST_WORD_USES, **SAMPLE)
        .join(photos.select("sample_row", "cell", "visitor"), on="sample_row")
        .select("word", "visitor", "cell")
        .sort(pl.all())
        .select(
            "cell",
            word=pl.col("word").rle_id().cast(pl.Int32),
            use=pl.struct("word", "visitor").rle_id().cast(pl.Int32),
        )
    )
    word_of_use = entries["word"].filter(entries["use"].diff().ne_missing(0))
    return Words(entries["cell"].to_numpy(), entries["use"].to_numpy(), word_of_use.to_numpy())
