"""Names the places that have no phrase of their own by where they are."""

from collections.abc import Iterator, Mapping
from math import atan2, cos, inf, pi, radians
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from storyline.features.names.gazetteer import REACH_KM, Town, towns_around
from storyline.features.names.register import Register
from storyline.features.names.sites import Site

NEIGHBOURS = 8
WELL_KNOWN = 3, 10
"""A phrase needs half as many people as the place named after it has, within these bounds."""

NEAR_KM, NEAR_IN_A_CITY_KM = 3.0, 1.5
FARTHEST_KM = 150.0
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class Mark(NamedTuple):
    km: float
    name: str
    lat: float
    lon: float


def name_by_position(sites: list[Site], names: Register, known_to: Mapping[int, int]) -> None:
    """By the town that holds it, else by a named neighbour. Busier places choose first.

    `known_to` counts the people behind each name that is a phrase. A refit may replace one that
    few use, so others are named after it only for want of better.
    """
    sites = sorted(sites, key=lambda site: (-site.people, site.lat, site.lon))
    for site in sites:
        names.give(site.place, *(town.name for town in site.homes))
    named = [site for site in sites if names.has(site.place)]
    tree = KDTree(np.reshape([site.point for site in named], (-1, 3)))
    for site in sites:
        if names.has(site.place):
            continue
        distances, rows = tree.query(site.point, NEIGHBOURS, distance_upper_bound=REACH_KM)
        sure = [_mark(town) for town in site.towns if not town.is_city]
        others: list[Mark] = []
        for km, row in zip(distances, rows, strict=True):
            if np.isfinite(km):
                mark = Mark(km, _cited(names[named[row].place]), named[row].lat, named[row].lon)
                users = known_to.get(named[row].place, inf)
                is_sure = users >= np.clip(site.people / 2, *WELL_KNOWN)
                (sure if is_sure else others).append(mark)
        names.give(site.place, *_ways_to_say(site, sorted(sure), sorted(others)))
        if not names.has(site.place):
            [far] = towns_around(np.array([[site.lat, site.lon]]), FARTHEST_KM)
            coordinates = f"{site.lat:.4f}, {site.lon:.4f}"
            names.give(site.place, *_bearings(site, sorted(map(_mark, far))), coordinates)


def _mark(town: Town) -> Mark:
    return Mark(town.km, town.name, town.lat, town.lon)


def _ways_to_say(site: Site, sure: list[Mark], others: list[Mark]) -> Iterator[str]:
    city = next(
        (town for town in site.towns[:1] if town.is_city and town.km < town.radius_km), None
    )
    reach = (NEAR_IN_A_CITY_KM if city else NEAR_KM) + site.radius_km
    for marks in sure, others:
        yield from _bearings(site, [mark for mark in marks if mark.km <= reach])
    if city:
        is_central = city.km < NEAR_IN_A_CITY_KM + site.radius_km
        yield f"{'central' if is_central else _direction(site, _mark(city))} {city.name}"
    yield from _bearings(site, sorted(sure + others))


def _cited(name: str) -> str:
    """One is near "Münster, Konstanz", and not near "Konstanz, Münster"."""
    return ", ".join(reversed(name.split(", ")))


def _bearings(site: Site, marks: list[Mark]) -> Iterator[str]:
    for mark in marks:
        if mark.km <= min(NEAR_KM + site.radius_km, 2 * marks[0].km + 0.3):
            yield f"near {mark.name}"
        yield f"{_direction(site, mark)} of {mark.name}"


def _direction(site: Site, mark: Mark) -> str:
    east = ((site.lon - mark.lon + 180) % 360 - 180) * cos(radians(site.lat))
    return _COMPASS[round(atan2(east, site.lat - mark.lat) / pi * 4) % 8]
