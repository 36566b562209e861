"""Names the places that have no phrase of their own by where they are."""

from collections.abc import Iterator
from math import atan2, cos, pi, radians
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from storyline.features.names.gazetteer import REACH_KM
from storyline.features.names.register import Register
from storyline.features.names.sites import Site

NEIGHBOURS = 6
NEAR_KM = 3.0
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class Mark(NamedTuple):
    km: float
    name: str
    lat: float
    lon: float


def name_by_position(sites: list[Site], names: Register) -> None:
    """By the town that holds it, else by a named neighbour. Busier places choose first."""
    sites = sorted(sites, key=lambda site: (-site.people, site.lat, site.lon))
    for site in sites:
        names.give(site.place, *(town.name for town in site.homes))
    named = [site for site in sites if names.has(site.place)]
    tree = KDTree(np.reshape([site.point for site in named], (-1, 3)))
    for site in sites:
        if names.has(site.place):
            continue
        distances, rows = tree.query(site.point, NEIGHBOURS, distance_upper_bound=REACH_KM)
        marks = [
            Mark(km, _cited(names[named[row].place]), named[row].lat, named[row].lon)
            for km, row in zip(distances, rows, strict=True)
            if np.isfinite(km)
        ]
        marks += [
            Mark(town.km, town.name, town.lat, town.lon)
            for town in site.towns
            if not (town.is_city and marks)
        ]
        names.give(site.place, *_bearings(site, sorted(marks)))


def _cited(name: str) -> str:
    """One is near "Münster, Konstanz", and not near "Konstanz, Münster"."""
    return ", ".join(reversed(name.split(", ")))


def _bearings(site: Site, marks: list[Mark]) -> Iterator[str]:
    """Ways to say where a place is, from the plainest to its coordinates."""
    for mark in marks:
        if mark.km <= min(NEAR_KM + site.radius_km, 2 * marks[0].km + 0.3):
            yield f"near {mark.name}"
        east = ((site.lon - mark.lon + 180) % 360 - 180) * cos(radians(site.lat))
        eighth = round(atan2(east, site.lat - mark.lat) / pi * 4) % 8
        yield f"{_COMPASS[eighth]} of {mark.name}"
    yield f"{site.lat:.4f}, {site.lon:.4f}"
