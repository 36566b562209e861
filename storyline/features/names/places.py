"""Names places by the phrases that people use there and seldom elsewhere."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import polars as pl

from storyline.features.names.bearings import name_by_position
from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence
from storyline.features.names.gazetteer import Town
from storyline.features.names.register import Register
from storyline.features.names.sites import Site, sites_of
from storyline.features.names.spelling import as_name

# docs/method-names.md explains these.
LEAST_LIFT = 3
LEAST_WHOLE = 0.4
LEAST_SHARE, LEAST_SHARE_ALONE = 0.04, 0.3
PADDING_SHARE = 0.035
FAINT_FOCUS, LEAST_FOCUS, CLEAR_FOCUS = 0.05, 0.22, 0.75
COMMON_WORD_WEIGHT = 0.4
SMALL_TOWN = 20_000
SAME_SIGHT_KM = 1.0


def name_places(evidence: Evidence, centres: np.ndarray, names: Register) -> None:
    if not len(centres):
        return
    sites = sites_of(evidence.sample, centres)
    is_telling = pl.col("share") >= LEAST_LIFT * pl.col("share_elsewhere")
    telling = evidence.shared.filter(is_telling, pl.col("cluster") < len(sites))
    has_no_home = ~is_telling | (pl.col("focus") < LEAST_FOCUS)
    is_everywhere = has_no_home & (pl.col("share_elsewhere") > PADDING_SHARE)
    padding = tuple(evidence.spread.filter(is_everywhere, ~pl.col("is_common"))["phrase"])
    claims = [
        _weighed(each, sites[place])
        for place, own in shortlists(telling, LEAST_WHOLE, padding=padding).items()
        for each in own
        if (each.focus >= FAINT_FOCUS or sites[place].town_called(each.phrase))
        and not sites[place].is_region(each.phrase)
    ]
    claims.sort(key=lambda each: (-each.score, each.phrase, *centres[each.cluster]))
    spelled = {each.phrase: each.spelling for each in claims}
    sites = [
        replace(site, towns=[_respelled(town, spelled) for town in site.towns]) for site in sites
    ]
    _settle(claims, sites, names)
    name_by_position(sites, names)


def _settle(claims: list[Candidate], sites: list[Site], names: Register) -> None:
    """The strongest claim to a phrase gets it plain. The others put their town before a name."""
    residents = defaultdict(list)
    for site in sites:
        for home in site.homes[:1]:
            residents[home.name].append((site, home.km))
    holders: dict[str, Site] = {}
    lost_towns: dict[int, Town] = {}
    for claim in claims:
        site = sites[claim.cluster]
        if names.has(site.place):
            continue
        if town := site.town_called(claim.phrase):
            # The name waits for a busier place that is nearer to the town's centre.
            has_heir = any(
                other.people > site.people and km < town.km and not names.has(other.place)
                for other, km in residents[town.name]
            )
            if has_heir or not names.give(site.place, town.name):
                lost_towns.setdefault(site.place, town)
            continue
        towns = _qualifiers(claim, site, holders.get(claim.phrase), lost_towns.get(site.place))
        if towns:
            name = as_name(claim.spelling, site.towns)
            if names.give(site.place, *(_qualified(name, claim, town) for town in towns)):
                holders.setdefault(claim.phrase, site)


def _qualifiers(
    claim: Candidate, site: Site, holder: Site | None, lost_town: Town | None
) -> list[Town | None]:
    """The towns that may stand before the phrase. None is for the plain phrase."""
    if holder:
        km = np.linalg.norm(holder.point - site.point) - holder.radius_km - site.radius_km
        if km < SAME_SIGHT_KM:
            return []
        if _is_usual(claim):
            theirs = [town.name for town in holder.towns[:1]]
            return [town for town in site.towns[:3] if town.name not in theirs]
    if holder or not _is_own(claim):
        # Within one town, a phrase that many towns have is enough: "Konstanz, Hafen".
        is_enough = claim.focus >= 2 * FAINT_FOCUS and not claim.is_common
        return [lost_town] if lost_town and is_enough else []
    is_vague = claim.is_common and claim.words == 1 and claim.focus < CLEAR_FOCUS
    return [lost_town or (site.homes[0] if is_vague and site.homes else None)]


def _qualified(name: str, claim: Candidate, town: Town | None) -> str:
    return f"{town.name}, {name}" if town and town.phrases[1] not in claim.phrase else name


def _respelled(town: Town, spelled: dict[str, str]) -> Town:
    """Gives "St. Gallen" for "Sankt Gallen", if that is what people write."""
    written = (spelled[phrase] for phrase in town.phrases if phrase in spelled)
    name = next((each for each in written if not each.islower() and not each.isupper()), None)
    return replace(town, name=name) if name else town


def _weighed(each: Candidate, site: Site) -> Candidate:
    """The larger a town, the less its name says about one place in it."""
    if town := site.town_called(each.phrase):
        weight = (SMALL_TOWN / max(town.population, SMALL_TOWN)) ** 0.5
    else:
        weight = COMMON_WORD_WEIGHT if each.is_common else 1
    return replace(each, score=each.score * weight)


def _is_own(each: Candidate) -> bool:
    """Whether the phrase means this place. One of its people may be there by chance."""
    if (each.is_common and each.users == 2) or (each.users < 5 and each.share < LEAST_SHARE):
        return False
    if each.users == 1 and each.share < LEAST_SHARE_ALONE:
        return False
    sure_focus = each.focus * (1 - 1 / max(each.users, 2))
    return sure_focus >= LEAST_FOCUS / (2 if _is_usual(each) and each.users >= 5 else 1)


def _is_usual(each: Candidate) -> bool:
    """Whether many of the place's people call it so, even if it has namesakes."""
    return each.users >= 3 and each.share >= 0.2
