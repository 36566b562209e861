"""Names places by the phrases that people use there and seldom elsewhere."""

from collections import defaultdict
from dataclasses import replace
from math import inf

import numpy as np
import polars as pl

from storyline.features.names.bearings import name_by_position
from storyline.features.names.candidates import Candidate, shortlists
from storyline.features.names.evidence import Evidence
from storyline.features.names.gazetteer import Town
from storyline.features.names.register import Register
from storyline.features.names.sites import Site, sites_of
from storyline.features.names.spelling import as_name
from storyline.features.names.word_ranks import frequent_words, local_languages

# docs/method-names.md explains these.
LEAST_LIFT = 3
LEAST_WHOLE = 0.4
LEAST_SHARE, LEAST_SHARE_ALONE = 0.04, 0.3
PADDING_SHARE = 0.035
FAINT_FOCUS, LEAST_FOCUS, CLEAR_FOCUS = 0.05, 0.22, 0.75
COMMON_WORD_WEIGHT, FREQUENT_WORD_WEIGHT = 0.4, 0.7
EVERYDAY_WORDS = 5000
FOCUS_POWER = 0.4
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
    listed = shortlists(
        telling, LEAST_WHOLE, without=lambda own: _unpadded(own, padding, sites[own[0].cluster])
    )
    claims = [
        _weighed(each, sites[place])
        for place, own in listed.items()
        for each in own
        if sites[place].town_called(each.phrase) or _may_name(each, sites[place])
    ]
    claims.sort(key=lambda each: (-each.score, each.phrase, *centres[each.cluster]))
    spelled = {each.phrase: each.spelling for each in claims}
    sites = [
        replace(site, towns=[_respelled(town, spelled) for town in site.towns]) for site in sites
    ]
    known_to = _settle(claims, sites, names)
    name_by_position(sites, names, known_to)


def _unpadded(rivals: list[Candidate], padding: tuple[str, ...], site: Site) -> list[Candidate]:
    """Without "Zwinger in Dresden", "Lindau Aeschach" and "Dornier Museum Friedrichshafen".

    "Edinburgh Castle" and "Schloss Salem" stay, as their other word is no name.
    """
    towns = [town.phrases[1] for town in site.towns[:2]]

    def pads(whole: str, core: Candidate) -> bool:
        before, found, after = whole.partition(core.phrase)
        if not found or (before and after):
            return False
        is_town = (before if core.words == 1 else after) in towns
        return is_town or before.startswith(padding) or after.endswith(padding)

    # What two people add to a town that many write is no name either.
    for town in (each for each in rivals if each.phrase in towns and each.users >= 5):
        rivals = [each for each in rivals if each.users > 2 or not each.overlaps(town)]
    cores = [each for each in rivals if each.words > 1 or not each.is_common]
    return [
        each
        for each in rivals
        if not any(each.words == core.words + 1 and pads(each.phrase, core) for core in cores)
    ]


def _may_name(each: Candidate, site: Site) -> bool:
    least_focus = CLEAR_FOCUS if each.is_carried else FAINT_FOCUS
    return each.focus >= least_focus and not site.is_region(each.phrase)


def _settle(claims: list[Candidate], sites: list[Site], names: Register) -> dict[int, int]:
    """The strongest claim to a phrase gets it plain. The others put their town before a name.

    Returns how many people use each phrase that has become a name.
    """
    residents = defaultdict(list)
    for site in sites:
        for home in site.homes[:1]:
            residents[home.name].append((site, home.km))
    holders: dict[str, Site] = {}
    lost_towns: dict[int, Town] = {}
    known_to = {}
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
        if any(claim.phrase in whole and _adjoin(site, other) for whole, other in holders.items()):
            continue
        towns = _qualifiers(claim, site, holders.get(claim.phrase), lost_towns.get(site.place))
        if towns:
            name = as_name(claim.spelling, site.towns)
            if names.give(site.place, *(_qualified(name, claim, town) for town in towns)):
                holders.setdefault(claim.phrase, site)
                known_to[site.place] = claim.users
    return known_to


def _adjoin(one: Site, other: Site) -> bool:
    """Whether the two may be parts of one sight."""
    km = np.linalg.norm(one.point - other.point) - one.radius_km - other.radius_km
    return bool(km < SAME_SIGHT_KM)


def _qualifiers(
    claim: Candidate, site: Site, holder: Site | None, lost_town: Town | None
) -> list[Town | None]:
    """The towns that may stand before the phrase. None is for the plain phrase."""
    if holder and _is_usual(claim):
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
    """The larger a town or the more frequent a word, the less it says about one place.

    What few people use, or many use elsewhere, is likelier to go in a refit, and counts less too.
    """
    if town := site.town_called(each.phrase):
        weight = (SMALL_TOWN / max(town.population, SMALL_TOWN)) ** 0.5
    else:
        languages = local_languages(site.towns[0].country) if site.towns else []
        rank = frequent_words(languages[0]).get(each.phrase) if languages else None
        each = replace(each, is_common=each.is_common or (rank or inf) <= EVERYDAY_WORDS)
        weight = COMMON_WORD_WEIGHT if each.is_common else FREQUENT_WORD_WEIGHT if rank else 1
    return replace(each, score=each.score * weight * each.focus**FOCUS_POWER * _without_one(each))


def _without_one(each: Candidate) -> float:
    """The part of its people that is left if one of them is there by chance."""
    return 1 - 1 / max(each.users, 2)


def _is_own(each: Candidate) -> bool:
    """Whether the phrase means this place."""
    if (each.is_common and each.users == 2) or (each.users < 5 and each.share < LEAST_SHARE):
        return False
    if each.users == 1 and each.share < LEAST_SHARE_ALONE:
        return False
    sure_focus = each.focus * _without_one(each)
    if _is_usual(each) and each.users >= 5:
        return sure_focus >= LEAST_FOCUS / 2
    return sure_focus >= LEAST_FOCUS * (2 if each.is_common else 1)


def _is_usual(each: Candidate) -> bool:
    """Whether many of the place's people call it so, even if it has namesakes."""
    return each.users >= 3 and each.share >= (0.12 if each.users >= 6 else 0.2)
