"""Names the places that have no phrase of their own by where they are."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from storyline.features.names.gazetteer import REACH_KM, Town, in_space
from storyline.features.names.register import Register

NEIGHBOURS = 4
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class Mark(NamedTuple):
    km: float
    name: str
    lat: float
    lon: float


def name_by_position(
    places: list[int], centres: np.ndarray, towns: list[list[Town]], names: Register
) -> None:
    """By the town that holds it, else by a named neighbour. Earlier `places` choose first."""
    for place in places:
        for town in towns[place][:1]:
            if town.depth <= 1 and not town.is_city:
                names.give(place, town.name)
    named, points = [place for place in places if names.has(place)], in_space(centres)
    distances, rows = KDTree(points[named]).query(points, NEIGHBOURS, distance_upper_bound=REACH_KM)
    for place in places:
        if names.has(place):
            continue
        marks = [
            Mark(km, names[named[row]], *centres[named[row]])
            for km, row in zip(distances[place], rows[place], strict=True)
            if np.isfinite(km)
        ]
        marks += [
            Mark(town.km, town.name, town.lat, town.lon)
            for town in towns[place]
            if not (town.is_city and marks)
        ]
        names.give(place, *_bearings(*centres[place], sorted(marks)))


def _bearings(lat: float, lon: float, marks: list[Mark]) -> Iterator[str]:
    """Ways to say where a place is, from the plainest to its coordinates."""
    for mark in marks:
        yield f"near {mark.name}"
        east = ((lon - mark.lon + 180) % 360 - 180) * np.cos(np.radians(lat))
        eighth = round(np.arctan2(east, lat - mark.lat) / np.pi * 4) % 8
        yield f"{_COMPASS[eighth]} of {mark.name}"
    yield f"{lat:.4f}, {lon:.4f}"
