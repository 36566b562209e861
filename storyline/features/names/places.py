"""Names places: by a phrase of their own, else by their town or a named neighbour."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence
from storyline.features.names.gazetteer import REACH_KM, Town, in_space, towns_around
from storyline.features.names.register import Register
from storyline.features.names.spelling import as_name, spellings

LEAST_LIFT = 3
LEAST_FOCUS = 0.25
SMALL_TOWN = 20_000
CITY = 150_000
SAME_SIGHT_KM = 1.0
NEIGHBOURS = 4
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def name_places(evidence: Evidence, centres: np.ndarray, names: Register) -> None:
    towns, points = towns_around(centres), in_space(centres)
    listed = shortlists(
        evidence.scores.filter(pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere"))
    )
    ranked = [_ranked(listed[place], towns[place]) for place in range(len(centres))]
    spelled = spellings(
        evidence.uses, {each.phrase for own in ranked for each in own}, as_names=True
    )

    def shown(each: Candidate) -> str:
        around, spelling = towns[each.cluster], spelled[each.phrase]
        if spelling.islower() and (town := _town_called(each, around)):
            return town.name
        return as_name(spelling, around[0].country if around else "")

    holders: dict[str, int] = {}
    claims = sorted((each for own in ranked for each in own), key=lambda each: -each.score)
    for claim in claims:
        place, around = claim.cluster, towns[claim.cluster]
        if names.has(place):
            continue
        first = ranked[place][0]
        if claim.phrase not in holders:
            if _is_own(claim, around):
                # A place that has lost its town's name to another keeps it as its first part.
                is_part = (
                    first.phrase in holders
                    and _town_called(first, around)
                    and not claim.overlaps(first)
                )
                if names.give(
                    place, f"{shown(first)}, {shown(claim)}" if is_part else shown(claim)
                ):
                    holders[claim.phrase] = place
        elif around and _is_namesake(claim, around, points[holders[claim.phrase]] - points[place]):
            names.give(place, f"{around[0].name}, {shown(claim)}")

    _name_the_rest(_by_people(evidence, len(centres)), centres, towns, names)


def _ranked(candidates: list[Candidate], around: list[Town]) -> list[Candidate]:
    """The larger a town, the less its name says about one place in it."""
    weighed = []
    for each in candidates:
        town = _town_called(each, around)
        if town:
            weight = 1.5 * min(1, (SMALL_TOWN / max(town.population, 1)) ** 0.5)
        else:
            weight = 0.4 if _is_common_word(each) else 1
        if town or _is_own(each, around) or _is_usual(each):
            weighed.append(replace(each, score=each.score * weight))
    return sorted(weighed, key=lambda each: -each.score)


def _is_own(each: Candidate, around: list[Town]) -> bool:
    """Whether the phrase means this place. One of its people may be there by chance."""
    if _town_called(each, around):
        return True
    if _is_common_word(each) and each.users < 3 and each.share < 0.5:
        return False
    sure_focus = each.focus * (1 - 1 / max(each.users, 2))
    return sure_focus >= LEAST_FOCUS or (
        _is_usual(each) and sure_focus >= LEAST_FOCUS / 2 and each.users >= 5
    )


def _is_usual(each: Candidate) -> bool:
    return each.users >= 3 and each.share >= 0.2 and each.focus >= 0.05


def _is_namesake(each: Candidate, around: list[Town], offset: np.ndarray) -> bool:
    is_far = np.linalg.norm(offset) > SAME_SIGHT_KM
    return bool(is_far and _is_usual(each) and not _town_called(each, around))


def _is_common_word(each: Candidate) -> bool:
    import simplemma

    return (
        each.words == 1
        and simplemma.is_known(each.phrase, "en")
        and simplemma.lemmatize(each.phrase, "en").islower()
    )


def _town_called(each: Candidate, around: list[Town]) -> Town | None:
    return next((town for town in around if town.phrase == each.phrase), None)


def _by_people(evidence: Evidence, places: int) -> list[int]:
    people = dict(evidence.sample.select("cluster", "cluster_users").unique().rows())
    return sorted(range(places), key=lambda place: -people.get(place, 0))


def _name_the_rest(
    places: list[int], centres: np.ndarray, towns: list[list[Town]], names: Register
) -> None:
    for place in places:
        for town in towns[place][:1]:
            if town.km <= town.radius_km and town.population < CITY:
                names.give(place, town.name)
    named = [place for place in places if names.has(place)]
    points = in_space(centres)
    tree = KDTree(points[named])
    for place in places:
        if not names.has(place):
            distances, rows = tree.query(points[place], NEIGHBOURS, distance_upper_bound=REACH_KM)
            marks = [
                (km, names[named[row]], *centres[named[row]])
                for km, row in zip(distances, rows, strict=True)
                if np.isfinite(km)
            ]
            marks += [
                (town.km + 0.3, town.name, town.lat, town.lon)
                for town in towns[place]
                if town.population < CITY or not marks
            ]
            names.give(place, *_bearings(centres[place], sorted(marks)))


def _bearings(centre: np.ndarray, marks: list[tuple[float, str, float, float]]) -> Iterator[str]:
    """Ways to say where a place is, from the plainest to its coordinates."""
    for _km, name, lat, lon in marks:
        yield f"near {name}"
        east = ((centre[1] - lon + 180) % 360 - 180) * np.cos(np.radians(lat))
        eighth = round(np.arctan2(east, centre[0] - lat) / np.pi * 4) % 8
        yield f"{_COMPASS[eighth]} of {name}"
    yield f"{centre[0]:.4f}, {centre[1]:.4f}"
