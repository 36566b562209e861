"""The places that the crowd's positions and words give."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from storyline.codewords.locating import covering, points_of
from storyline.pipeline.topic import Topic
from storyline.solvers.places.finding import AREA_RADIUS, SIGHT_RADIUS, Places, find_places
from storyline.solvers.places.globe import search_tree
from storyline.solvers.places.words import Words

SAMPLE = {"descriptor": "position", "sample_size": 100_000}
MOST_PLACES = 1000
CELL_SIZE = 20.0
MOST_CELL_VISITS = 2_000_000
SMALLEST_CROWD = 5
"""With fewer people at shared places, a topic is somebody's trip, and each photo has a vote."""


@dataclass(frozen=True)
class CrowdPlaces:
    """In both frames, `codeword_id` is only a number for the place."""

    peaks: pl.DataFrame
    spots: pl.DataFrame


def crowd_places(topic: Topic, bounded: pl.DataFrame) -> CrowdPlaces:
    """The places outside those that the analyst has `bounded` with a radius or an outline."""
    cells, found = _find(topic, bounded, by_photo=False)
    if found.people < SMALLEST_CROWD and not _has_crowd(topic, bounded):
        cells, found = _find(topic, bounded, by_photo=True)
    peaks = cells[found.peaks].with_columns(codeword_id=np.arange(len(found.peaks)))
    spots = cells[found.spots].with_columns(
        codeword_id=found.place_of_spot,
        reach=np.where(found.is_sight[found.place_of_spot], SIGHT_RADIUS / 2, AREA_RADIUS / 2),
    )
    return CrowdPlaces(peaks, spots)


def _has_crowd(topic: Topic, bounded: pl.DataFrame) -> bool:
    """Whether a crowd is at the analyst's places, which the search does not see."""
    sample = topic.frame("place_sample", **SAMPLE)
    return sample["user_id"].filter(covering(sample, bounded) >= 0).n_unique() >= SMALLEST_CROWD


def _find(topic: Topic, bounded: pl.DataFrame, *, by_photo: bool) -> tuple[pl.DataFrame, Places]:
    visits = topic.frame(
        "place_cells", by_photo=by_photo, cell_size=CELL_SIZE, most_rows=MOST_CELL_VISITS
    )
    cells, visitors = cells_and_visitors(visits.filter(covering(visits, bounded) < 0))
    points = points_of(cells)
    words = _words(topic.frame("place_words", **SAMPLE), points)
    most = topic.settings.codewords or MOST_PLACES
    job = topic.database.executor.submit(
        find_places, points, visitors, words, most, fewest=1 if by_photo else 2
    )
    return cells, job.result()


def _words(uses: pl.DataFrame, cells: np.ndarray) -> Words:
    distances, nearest = search_tree(cells).query(points_of(uses), distance_upper_bound=CELL_SIZE)
    uses = uses.with_columns(cell=nearest).filter(np.isfinite(distances))
    _, first, use = np.unique(uses["word_use"], return_index=True, return_inverse=True)
    _, word_of_use = np.unique(uses["word"].gather(first), return_inverse=True)
    return Words(uses["cell"].to_numpy(), use, word_of_use)


def cells_and_visitors(visits: pl.DataFrame) -> tuple[pl.DataFrame, sparse.csr_array]:
    """The distinct cells among the rows of place_cells, in order, and who was in each."""
    visits = visits.with_columns(pl.col("visitor").rle_id().cast(pl.Int32)).sort("lat", "lon")
    is_new = pl.any_horizontal(pl.col("lat", "lon").diff().ne_missing(0))
    starts = np.append(visits.select(is_new.arg_true()).to_series().to_numpy(), len(visits))
    visitors = visits["visitor"].to_numpy(writable=True)
    return visits.select("lat", "lon")[starts[:-1]], sparse.csr_array(
        (np.ones(len(visits), dtype=bool), visitors, starts.astype(np.int32)),
        shape=(len(starts) - 1, visitors.max(initial=0) + 1),
    )
