"""The places that the crowd's positions and words give."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from storyline.codewords.locating import covering, locate, points_of
from storyline.pipeline.topic import Topic
from storyline.solvers.places import AREA_RADIUS, SIGHT_RADIUS, Places, find_places

MOST_PLACES = 1000
MOST_CELL_VISITS = 2_000_000
SMALLEST_CROWD = 5
"""With fewer people at shared places, a topic is somebody's trip, and each photo has a vote."""


@dataclass(frozen=True)
class CrowdPlaces:
    """In both frames, `codeword_id` is only a number for the place."""

    peaks: pl.DataFrame
    spots: pl.DataFrame


def crowd_places(topic: Topic, sample: pl.DataFrame, bounded: pl.DataFrame) -> CrowdPlaces:
    """The places outside those that the analyst has `bounded` with a radius or an outline."""
    cells, found = _find(topic, bounded, by_photo=False)
    if found.people < SMALLEST_CROWD and not _has_crowd(sample, bounded):
        cells, found = _find(topic, bounded, by_photo=True)
    peaks = cells[found.peaks].with_columns(codeword_id=np.arange(len(found.peaks)))
    spots = cells[found.spots].with_columns(
        codeword_id=found.place_of_spot,
        reach=np.where(found.is_sight[found.place_of_spot], SIGHT_RADIUS, AREA_RADIUS / 2),
    )
    return _join_namesakes(topic, CrowdPlaces(peaks, spots), sample)


def _has_crowd(sample: pl.DataFrame, bounded: pl.DataFrame) -> bool:
    """Whether a crowd is at the analyst's places, which the search does not see."""
    return sample["user_id"].filter(covering(sample, bounded) >= 0).n_unique() >= SMALLEST_CROWD


def _find(topic: Topic, bounded: pl.DataFrame, *, by_photo: bool) -> tuple[pl.DataFrame, Places]:
    visits = topic.frame("place_cells", by_photo=by_photo, most_rows=MOST_CELL_VISITS)
    cells, visitors = cells_and_visitors(visits.filter(covering(visits, bounded) < 0))
    most = topic.settings.codewords or MOST_PLACES
    job = topic.database.executor.submit(
        find_places, points_of(cells), visitors, most, fewest=1 if by_photo else 2
    )
    return cells, job.result()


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


def _join_namesakes(topic: Topic, places: CrowdPlaces, sample: pl.DataFrame) -> CrowdPlaces:
    """Positions alone cannot tell the two ends of a garden from two sights, but words can."""
    count = len(places.peaks)
    clusters = locate(sample, places.peaks.clear(), places.spots)
    with topic.database.registered(
        sampled_photos=sample.with_columns(cluster=clusters), place_peaks=places.peaks
    ):
        parts = topic.frame("namesake_places").to_numpy().T
    links = sparse.coo_array((np.ones(parts.shape[1]), tuple(parts)), shape=(count, count))
    _, whole = connected_components(links, directed=False)
    _, busiest = np.unique(whole, return_index=True)
    spots = places.spots.with_columns(codeword_id=busiest[whole[places.spots["codeword_id"]]])
    return replace(places, peaks=places.peaks[busiest], spots=spots)
