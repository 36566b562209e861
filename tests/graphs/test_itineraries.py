"""Itineraries against brute force, a plain recount, and planted routes."""

from collections import defaultdict
from datetime import time
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.solvers import routes
from tests.graphs.outings import build, crowd, outings

Stream = st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=1, max_size=9)


def follows(stops, visits):
    """`visits` are (time, stop), in order."""
    left, since = list(stops), None
    for at, stop in visits:
        if left and stop == left[0] and (since is None or at > since):
            left, since = left[1:], at
    return not left


def recount(database):
    """Checks every itinerary's streams and people."""
    streams = database.sql(
        """SELECT stream_id, user_id, list([epoch(arrived_at), codeword_id] ORDER BY position)
        FROM visits GROUP BY ALL"""
    ).rows()
    travellers = {user for _, user, visits in streams if len({stop for _, stop in visits}) >= 3}
    stored, covered = database.sql("FROM itinerary_streams"), set()
    for number, row in enumerate(database.sql("FROM itineraries").to_dicts(), start=1):
        found = {(id_, user) for id_, user, visits in streams if follows(row["stop_ids"], visits)}
        own = stored.filter(itinerary_id=number)["stream_id", "user_id"].rows()
        people = {user for _, user in found}
        assert sorted(own) == sorted(found)
        assert (row["streams"], row["users"]) == (len(found), len(people))
        assert row["new_users"] == len(people - covered)
        covered |= people
        assert row["coverage"] == pytest.approx(len(covered) / len(travellers))


@given(st.lists(st.tuples(st.integers(0, 5), Stream), min_size=1, max_size=14))
def test_routes_of_three_stops_and_their_people_equal_brute_force(drawn):
    rows, expected, clock = [], defaultdict(set), 0
    for stream, (person, visits) in enumerate(drawn):
        clocks = clock + 1 + np.cumsum([is_later for _, is_later in visits])
        timed, clock = [*zip(clocks, [stop for stop, _ in visits], strict=True)], clocks[-1]
        rows += [(person, stream, stop, at) for at, stop in timed]
        for three in combinations(timed, 3):
            times, stops = zip(*three, strict=True)
            if len({*times}) == len({*stops}) == 3:
                expected[stops].add(person)
    found, people = routes._shortest_routes(routes.Visits(*np.array(rows).T), 2)
    assert {
        tuple(route): set(np.flatnonzero(row))
        for route, row in zip(found, people.toarray(), strict=True)
    } == {route: people for route, people in expected.items() if len(people) >= 2}


def test_planted_routes_are_recovered_among_skips_and_detours(database):
    random, planted = np.random.default_rng(3), {"ABCDE": 90, "FGHI": 60, "ECJ": 35}

    def walked(route):
        for stop in route:
            yield from random.choice([*"klmnopqrstuvwxyz"], random.poisson(1))
            yield from stop * (random.random() > 0.1)

    walks = [
        (f"{route}{user}", 9, [*walked(route)])
        for route, people in planted.items()
        for user in range(people)
    ]
    build(database, outings(*walks, *[("keen", 9, "ZYXW")] * 200))
    assert ["".join(stops) for stops in database.sql("FROM itineraries")["stops"][:3]] == [*planted]
    recount(database)


def test_times_pass_midnight_and_a_new_name_shows_at_once(database):
    build(database, outings(*crowd(2, 23, "AXBC"), *crowd(2, 1, "ABYC", "v")))
    database.rename("codeword", "B", "Bridge")
    assert database.sql("SELECT stops, usual_start, usual_minutes FROM itineraries").rows() == [
        (["A", "Bridge", "C"], time(0), 60)
    ]


def test_the_work_on_long_streams_is_bounded(monkeypatch):
    monkeypatch.setattr(routes, "BUDGET", 50_000)
    stops = np.random.default_rng(0).integers(3, 400, (60, 300))
    stops[:, [40, 150, 290]] = [0, 1, 2]
    streams = np.arange(stops.size) // 300
    visits = routes.Visits(streams, streams, stops.ravel(), np.arange(stops.size))
    assert len(routes._shortest_routes(visits, 1)[0]) <= 50_000
    assert next(routes.covering_routes(visits, 3)) == [0, 1, 2]


def test_five_itineraries_cover_edinburgh(database, real_data):
    database.load(real_data / "places" / "edinburgh.csv", topic="edinburgh", codeword="place")
    database.build()
    recount(database)
    assert database.sql("SELECT coverage FROM itineraries WHERE itinerary_id = 5").item() >= 0.28
