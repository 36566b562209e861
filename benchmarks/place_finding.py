"""Finding places among synthetic positions, against fast_hdbscan if that is installed."""

from importlib import import_module
from importlib.util import find_spec

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from benchmarks.measure import Measurement, timed
from storyline.codewords.crowd_places import crowd_places
from storyline.codewords.locating import locate, points_of
from storyline.codewords.places import located_sample
from storyline.database.files import scratch_database
from storyline.loaders import LoadOptions, load_sources
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources

CITIES, SIGHTS, STRAY_SHARE = 20, 600, 0.2


def positions(photos: int) -> pl.DataFrame:
    """Sights of very unequal crowds in cities around the world. `sight` is -1 for a stray photo."""
    random = np.random.default_rng(0)
    cities = random.uniform((-50, -170), (60, 170), (CITIES, 2))
    sights = cities[np.arange(SIGHTS) % CITIES] + random.normal(0, 0.02, (SIGHTS, 2))
    appeal = 1 / np.arange(10, SIGHTS + 10)
    visits = photos // 4
    sight = random.choice(SIGHTS, visits, p=appeal / appeal.sum()).repeat(4)
    is_stray = random.random(photos) < STRAY_SHARE
    spread = np.where(is_stray, 0.03, random.uniform(2e-4, 6e-4, SIGHTS)[sight])
    lat, lon = (sights[sight] + random.normal(0, spread[:, None], (photos, 2))).round(6).T
    return pl.select(
        photo_id=pl.int_range(photos).cast(pl.String),
        user_id=pl.Series(random.integers(0, visits // 5, visits).repeat(4)).cast(pl.String),
        taken_at=pl.lit("2020-06-01 12:30:15"),
        lat=lat,
        lon=lon,
        sight=np.where(is_stray, -1, sight),
    )


def place_each(topic: Topic, photos: pl.DataFrame) -> np.ndarray:
    """From the stored photos to a place for each, without the naming."""
    nothing_listed = topic.frame("listed_places").with_columns(codeword_id=0)
    crowd = crowd_places(topic, located_sample(topic), nothing_listed)
    return locate(photos, nothing_listed, crowd.spots)


def run(count: int = 1_000_000) -> list[Measurement]:
    photos = positions(count)

    def agreement(labels: np.ndarray) -> float:
        at_sight = (photos["sight"] >= 0).to_numpy()
        return float(adjusted_rand_score(photos["sight"].filter(at_sight), labels[at_sight]))

    with scratch_database(Resources()) as database:
        load_sources(database, [photos.drop("sight")], LoadOptions(topic="world"))
        with Topic(database, "world") as topic, database.joining_as_written():
            seconds, places = timed(lambda: place_each(topic, photos))
    job = f"find places among {count:,} synthetic positions"
    note = f"ARI with the planted sights {agreement(places):.3f}"
    if not find_spec("fast_hdbscan"):
        return [Measurement(job, seconds, note=note)]
    peer, points = import_module("fast_hdbscan").HDBSCAN(min_cluster_size=100), points_of(photos)
    peer.fit(points[:1000])
    peer_seconds, clusters = timed(lambda: peer.fit_predict(points))
    note += f", the peer's {agreement(clusters):.3f}; its compiling is not counted"
    return [Measurement(job, seconds, "fast_hdbscan", peer_seconds, note)]
