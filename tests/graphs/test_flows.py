"""Shares, intervals and counts of people, against recounts and generated data with known shares."""

import logging
from datetime import datetime, timedelta
from itertools import groupby, pairwise

import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest

from tests.graphs.outings import build, crowd, outings
from tests.results import assert_sound

SHARES = np.array([0.5, 0.3, 0.2])


def test_a_share_is_of_all_departures_and_the_rest_is_other(database):
    strays = [(f"stray{place}", 12, f"A{place}") for place in "VWXYZ"]
    build(database, outings(*crowd(3, 12, "AB"), *strays))
    expected = binomtest(3, 8).proportion_ci(method="wilson")
    for relation in ["storyline_summary", "what_follows('walks', 'A', '12:30')"]:
        [edge] = database.sql(f"FROM {relation}").to_dicts()
        assert (edge["target"], edge["users"], edge["source_users"]) == ("B", 3, 8)
        assert (edge["move_probability"], edge["other_probability"]) == pytest.approx(
            (3 / 8, 5 / 8)
        )
        assert (edge["low"], edge["high"]) == pytest.approx(expected, abs=1e-4)


def test_an_hour_counts_its_own_people_and_says_when_they_are_too_few(database):
    build(database, outings(*crowd(20, 12, "AB"), *crowd(2, 3, "AB", "owl")))
    query = "SELECT users, source_users, all_day_users, basis FROM what_follows('walks', 'A', $at)"
    assert database.sql(query, at="12:00").rows() == [(20, 20, 22, "time of day")]
    assert database.sql(query, at="03:00").rows() == [(2, 2, 22, "all day")]
    assert database.sql(query, at="21:00").rows() == [(0, 0, 22, "all day")]
    assert_sound(database)


def test_the_typical_story_ends_where_its_followers_do(database):
    build(database, outings(*crowd(5, 12, "ABC"), *crowd(3, 12, "CD", "v"), ("one", 12, "ABCD")))
    story = database.sql("SELECT label, followers FROM typical_story('walks')")
    assert story.rows() == [("A", 6), ("B", 6), ("C", 6)]


def forks(habit_strength, sources=100):
    """Each source has its own people, who differ in how often they come and in what they prefer.

    The three targets have SHARES by day, and the reverse in the evening.
    """
    random = np.random.default_rng(7)
    for source in range(sources):
        for user in range(random.integers(30, 90)):
            hour = random.choice([9, 19])
            shares = SHARES if hour == 9 else SHARES[::-1]
            own = random.dirichlet(shares / habit_strength)
            for target in random.choice(3, min(random.zipf(2), 12), p=own):
                yield f"u{source}-{user}", int(hour), [f"from {source}", f"to {target}"]


@pytest.mark.parametrize("habit_strength", [0.01, 2])
def test_intervals_cover_the_true_shares(database, habit_strength):
    build(database, outings(*forks(habit_strength)), time_step=60)
    truths = {
        "storyline_summary": (SHARES + SHARES[::-1]) / 2,
        "storyline_edges WHERE minute = 9 * 60": SHARES,
        "storyline_edges WHERE minute = 19 * 60": SHARES[::-1],
    }
    for relation, shares in truths.items():
        edges = database.sql(f"SELECT target[-1]::INTEGER, low, high FROM {relation}").rows()
        assert len(edges) > 280
        assert 0.9 <= np.mean([low <= shares[to] <= high for to, low, high in edges]) <= 0.98


def test_equal_times_make_no_move_whatever_the_photo_ids(database):
    random = np.random.default_rng(0)
    rows = [
        (f"u{user}", datetime(2020, 1, 1, 9) + timedelta(minutes=int(minute)), str(place))
        for user in range(150)
        for minute, place in zip(random.integers(0, 9, 8), random.choice([*"ABC"], 8), strict=True)
    ]
    expected = []
    for user, own in groupby(sorted(rows), lambda row: row[0]):
        moments = [(at, {row[2] for row in same}) for at, same in groupby(own, lambda row: row[1])]
        expected += [
            (user, *left, *reached, at)
            for (_, left), (at, reached) in pairwise(moments)
            if len(left) == len(reached) == 1 and left != reached
        ]
    photos = pl.DataFrame(rows, ["user_id", "taken_at", "place"], orient="row")
    build(database, photos.with_columns(photo_id=random.permutation(len(rows))))
    assert sorted(database.sql("SELECT user_id, source, target, moved_at FROM moves").rows()) == (
        sorted(expected)
    )
    within_legs = database.sql(
        """SELECT user_id, lag(label) OVER leg AS source, label, arrived_at FROM visits
        WINDOW leg AS (PARTITION BY stream_id, leg ORDER BY position) QUALIFY source IS NOT NULL"""
    )
    assert sorted(within_legs.rows()) == sorted(expected)
    assert database.sql("SELECT sum(photo_count) FROM visits").item() == len(rows)
    assert_sound(database)


@pytest.mark.parametrize(
    ("photos", "message"),
    [
        (outings(*crowd(6, 0, "AB"), pause=0), "no moves, and so no flows: the photos have dates"),
        (outings(*crowd(6, 9, "AB"), pause=0), "equal times hide the order of 6 changes"),
        (outings(*crowd(6, 9, "AA"), *crowd(2, 9, "AB")), "(2) in 'place': 6 of 8 outings stay"),
        (outings(("u", 9, "AB"), ("v", 9, "BC")), "none is made by enough people"),
    ],
)
def test_a_build_says_why_it_finds_few_moves(database, caplog, photos, message):
    with caplog.at_level(logging.INFO, "storyline"):
        build(database, photos)
    assert message in caplog.text
