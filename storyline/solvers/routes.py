"""Routes of different stops that many people follow in order, with other stops allowed between.

Routes of three stops are grown from the commonest shorter ones, within a fixed budget of work.
The one that adds most people is taken, and lengthened while most of those people still follow it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

SHORTEST, LONGEST = 3, 12
MOST_ROUTES = 20
FEWEST_NEW_PEOPLE = 2
KEPT_SHARE = 2 / 3
"""One more stop must keep this share of the people whom a route adds."""

BUDGET = 2_000_000
"""The most visits that are looked at for each of the first three stops."""


class Visits(NamedTuple):
    """In the order of `clock`, which rises from stream to stream and with each later time."""

    people: np.ndarray
    streams: np.ndarray
    stops: np.ndarray
    clock: np.ndarray


def covering_routes(visits: Visits, fewest: int) -> Iterator[list[int]]:
    """Best first. Each has `fewest` followers or more, and is no part of an earlier one."""
    visits = visits._replace(streams=np.unique(visits.streams, return_inverse=True)[1])
    candidates, followers = _shortest_routes(visits, fewest)
    is_new, is_open = np.ones(followers.shape[1], int), np.ones(len(candidates), bool)
    sizes = followers @ is_new
    for _ in range(MOST_ROUTES):
        gains = (followers @ is_new) * is_open
        if gains.max(initial=0) < FEWEST_NEW_PEOPLE:
            return
        best = np.argmax(sizes * (gains == gains.max()))
        route = _lengthened(visits, candidates[best].tolist(), is_new, fewest)
        is_new[_following(visits, route).people] = 0
        places = np.full(visits.stops.max() + 1, np.nan)
        places[route] = np.arange(len(route))
        is_open &= ~(np.diff(places[candidates]) > 0).all(axis=1)
        yield route


def _shortest_routes(visits: Visits, fewest: int) -> tuple[np.ndarray, sparse.csr_array]:
    """The routes, one to a row, and a matrix with a 1 for each person who follows one."""
    width, crowd = int(visits.stops.max()) + 1, int(visits.people.max()) + 1
    stream_ends = np.searchsorted(visits.streams, visits.streams, "right")
    later = np.searchsorted(visits.clock, visits.clock, "right")
    by_stop = np.argsort(visits.stops, kind="stable")
    same_before = np.full(len(by_stop), -1)
    same_before[by_stop[1:]] = np.where(np.diff(visits.stops[by_stop]) == 0, by_stop[:-1], -1)

    # A match is a route so far in one stream, which may go on in the visits from start to end.
    starts = np.flatnonzero(np.diff(visits.streams, prepend=-1))
    ends, matched = stream_ends[starts], np.zeros(len(starts), int)
    routes = np.zeros((1, 0), int)
    for _ in range(SHORTEST):
        is_afforded = np.bincount(matched, ends - starts, len(routes)).cumsum() <= BUDGET
        lengths = (ends - starts) * is_afforded[matched]
        match = np.repeat(np.arange(len(starts)), lengths)
        at = np.arange(len(match)) + (starts - lengths.cumsum() + lengths)[match]
        is_next = same_before[at] < starts[match]
        for earlier in routes.T:
            is_next &= np.repeat(earlier[matched], lengths) != visits.stops[at]
        match, at = match[is_next], at[is_next]

        keys, grown = np.unique(matched[match] * width + visits.stops[at], return_inverse=True)
        cells = (np.ones(len(at), bool), (grown, visits.people[at]))
        followers = sparse.csr_array(cells, (len(keys), crowd))
        sizes = np.diff(followers.indptr)
        kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= fewest)]
        routes = np.column_stack([routes[keys[kept] // width], keys[kept] % width])
        ranks = np.full(len(keys), -1)
        ranks[kept] = np.arange(len(kept))
        at, matched = at[ranks[grown] >= 0], ranks[grown][ranks[grown] >= 0]
        starts, ends = later[at], stream_ends[at]
    return routes, followers[kept].astype(int)


def _lengthened(visits: Visits, route: list[int], is_new: np.ndarray, fewest: int) -> list[int]:
    while len(route) < LONGEST:
        visits = _following(visits, route)
        after = _arrivals(visits, route)
        before = _arrivals(visits._replace(clock=-visits.clock), route[::-1])[::-1]
        # Each visit fits every gap between the earliest way to it and the latest way on from it.
        fits = (after[:, visits.streams] < visits.clock) & (
            before[:, visits.streams] < -visits.clock
        )
        gaps, rows = np.nonzero(fits & ~np.isin(visits.stops, route))
        options = np.unique(
            (visits.stops[rows].astype(int) * LONGEST + gaps) * len(is_new) + visits.people[rows]
        )
        insertions, people = np.divmod(options, len(is_new))
        gains = np.bincount(insertions, is_new[people]) * (np.bincount(insertions) >= fewest)
        needed = max(KEPT_SHARE * is_new[np.unique(visits.people)].sum(), fewest)
        if gains.max(initial=0) < needed:
            break
        stop, gap = divmod(int(gains.argmax()), LONGEST)
        route = [*route[:gap], stop, *route[gap:]]
    return route


def _following(visits: Visits, route: Sequence[int]) -> Visits:
    """The visits of the streams that follow the route."""
    follows = np.isfinite(_arrivals(visits, route)[-1])[visits.streams]
    return Visits(*(column[follows] for column in visits))


def _arrivals(visits: Visits, route: Sequence[int]) -> np.ndarray:
    """Row k has, by stream, the earliest clock at which the first k stops are done."""
    times = np.full((len(route) + 1, visits.streams.max() + 1), np.inf)
    times[0] = -np.inf
    for done, stop in enumerate(route):
        rows = np.flatnonzero(visits.stops == stop)
        rows = rows[visits.clock[rows] > times[done, visits.streams[rows]]]
        np.minimum.at(times[done + 1], visits.streams[rows], visits.clock[rows].astype(float))
    return times
