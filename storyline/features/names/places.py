"""Names places by the phrases that people use there and seldom elsewhere."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from storyline.features.names.bearings import name_by_position
from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence
from storyline.features.names.gazetteer import Town, in_space, towns_around
from storyline.features.names.register import Register
from storyline.features.names.spelling import as_name, spellings

LEAST_LIFT = 3
LEAST_WHOLE = 0.4
LEAST_FOCUS = 0.22
COMMON_WORD_WEIGHT = 0.4
SMALL_TOWN = 20_000
TOWN_WEIGHT = 1.0
SAME_SIGHT_KM = 1.0


def name_places(evidence: Evidence, centres: np.ndarray, names: Register) -> None:
    towns = towns_around(centres)
    is_telling = pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere")
    listed = shortlists(evidence.shared.filter(is_telling), LEAST_WHOLE)
    claims = [
        _weighed(each, towns[place])
        for place, own in listed.items()
        for each in own
        if _is_own(each, towns[place]) or _is_usual(each)
    ]
    spelled = spellings(evidence.uses, {each.phrase for each in claims}, as_names=True)

    def shown(each: Candidate) -> str:
        around, spelling = towns[each.cluster], spelled[each.phrase]
        if spelling.islower() and (town := _town_called(each, around)):
            return town.name
        return as_name(spelling, around[0].country if around else "")

    claims.sort(key=lambda each: (-each.score, each.phrase, *centres[each.cluster]))
    _settle(claims, shown, towns, in_space(centres), names)
    people = dict(evidence.sample.select("cluster", "cluster_users").unique().rows())
    busiest = sorted(range(len(centres)), key=lambda place: -people.get(place, 0))
    name_by_position(busiest, centres, towns, names)


def _settle(
    claims: list[Candidate],
    shown: Callable[[Candidate], str],
    towns: list[list[Town]],
    points: np.ndarray,
    names: Register,
) -> None:
    """The strongest claim to a phrase gets it plain. The others add their town to a name."""
    holders: dict[str, int] = {}
    lost_towns: dict[int, Candidate] = {}
    for claim in claims:
        place, around = claim.cluster, towns[claim.cluster]
        if names.has(place):
            continue
        if claim.phrase not in holders:
            town = lost_towns.get(place)
            parts = [town, claim] if town and not town.overlaps(claim) else [claim]
            if _is_own(claim, around) and names.give(place, ", ".join(map(shown, parts))):
                holders[claim.phrase] = place
        elif _town_called(claim, around):
            lost_towns.setdefault(place, claim)
        elif _is_usual(claim):
            km = np.linalg.norm(points[holders[claim.phrase]] - points[place])
            if km > SAME_SIGHT_KM:
                names.give(place, *(f"{town.name}, {shown(claim)}" for town in around[:2]))


def _weighed(each: Candidate, around: list[Town]) -> Candidate:
    """The larger a town, the less its name says about one place in it."""
    if town := _town_called(each, around):
        weight = TOWN_WEIGHT * (SMALL_TOWN / max(town.population, SMALL_TOWN)) ** 0.5
    else:
        weight = COMMON_WORD_WEIGHT if each.is_common else 1
    return replace(each, score=each.score * weight)


def _is_own(each: Candidate, around: list[Town]) -> bool:
    """Whether the phrase means this place. One of its people may be there by chance."""
    if _town_called(each, around):
        return True
    if each.is_common and each.users < 3 and each.share < 0.5:
        return False
    sure_focus = each.focus * (1 - 1 / max(each.users, 2))
    return sure_focus >= LEAST_FOCUS / (2 if _is_usual(each) and each.users >= 5 else 1)


def _is_usual(each: Candidate) -> bool:
    """Whether many of the place's people call it so, even if it has namesakes."""
    return each.users >= 3 and each.share >= 0.2 and each.focus >= 0.05


def _town_called(each: Candidate, around: list[Town]) -> Town | None:
    return next((town for town in around if each.phrase in (town.phrase, town.short_phrase)), None)
