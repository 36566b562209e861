"""What is known of a place besides its words: where it is, how wide, and in which town."""

from dataclasses import dataclass
from math import hypot

import numpy as np
import polars as pl

from storyline.features.names.gazetteer import Town, in_space, towns_around


@dataclass(frozen=True)
class Site:
    place: int
    people: int
    lat: float
    lon: float
    point: np.ndarray
    radius_km: float
    towns: list[Town]
    """First the one that it belongs to most: for a wide area, that is rather the largest."""

    @property
    def homes(self) -> list[Town]:
        """The town that it lies in, then the district or village. None in a city's centre."""
        around = [town for town in self.towns if town.km <= town.radius_km + self.radius_km]
        if not around or around[0].is_city:
            return []
        nearest = min(around, key=lambda town: town.km)
        return [around[0]] if nearest.is_city else [around[0], nearest]

    def town_called(self, phrase: str) -> Town | None:
        """A city may be followed by its state's code, as in `washingtondc`."""
        called = (
            town
            for town in self.towns
            if phrase in town.phrases or (town.is_city and phrase[:-2] in town.phrases)
        )
        return next(called, None)

    def is_region(self, phrase: str) -> bool:
        return any(phrase in town.regions for town in self.towns) and not self.town_called(phrase)


def sites_of(sample: pl.DataFrame, centres: np.ndarray) -> list[Site]:
    points = in_space(centres)
    placed = sample.filter(pl.col("cluster").is_between(0, len(centres) - 1))
    offsets = in_space(placed["lat", "lon"].to_numpy()) - points[placed["cluster"]]
    extents = (
        placed.with_columns(km=pl.Series(np.linalg.norm(offsets, axis=1), nan_to_null=True))
        .group_by("cluster", "user_id", "cluster_users")
        .agg(pl.col("km").median())
        .group_by("cluster", "cluster_users")
        .agg(pl.col("km").quantile(0.75).fill_null(0))
    )
    known = {place: extent for place, *extent in extents.rows()}
    sites = []
    for place, towns in enumerate(towns_around(centres)):
        people, radius = known.get(place, (0, 0.0))
        towns.sort(key=lambda town: (hypot(town.km, radius) / town.radius_km, town.name))
        lat, lon = centres[place]
        sites.append(Site(place, people, lat, lon, points[place], radius, towns))
    return sites


def towns_of(sample: pl.DataFrame) -> dict[int, list[Town]]:
    """The towns around the middle of each cluster that has positions."""
    located = sample.drop_nulls(["lat", "lon"])
    if located.is_empty():
        return {}
    middles = located.group_by("cluster").agg(pl.col("lat", "lon").quantile(0.5))
    towns = towns_around(middles["lat", "lon"].to_numpy())
    return dict(zip(middles["cluster"], towns, strict=True))
