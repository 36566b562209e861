"""What the default penalty keeps, and what it leaves out."""

import pytest

from storyline.demo.generator import generate
from tests.graphs.outings import build, crowd, moves, outings


@pytest.mark.parametrize("size", [{"photos": 1500}, {"photos": 6000, "users": 8}])
def test_planted_edges_are_recovered(database, size):
    dump = generate(**size, seed=11)
    build(database, dump.photos.rename({"activity": "place"}).drop("title"))
    found, planted = moves(database), dump.story.edges
    assert 2 * len(found & planted) / (len(found) + len(planted)) >= 0.9
    assert dump.story.evening_edges <= moves(database, "minute = 19 * 60")
    assert not dump.story.evening_edges & moves(database, "minute BETWEEN 6 * 60 AND 15 * 60")


def test_rare_places_keep_their_moves_and_empty_hours_have_none(database):
    build(database, outings(*crowd(200, 12, "AAAAAAB"), *crowd(3, 12, "CCD", name="rare")))
    assert moves(database, "minute = 13 * 60") == {("A", "B"), ("C", "D")}
    hours = database.sql("SELECT min(minute) / 60, max(minute) / 60 FROM storyline_edges").row(0)
    assert hours == (10.5, 16)


def test_the_clock_is_a_circle(database):
    build(database, outings(*crowd(5, 23, "AB")))
    assert moves(database, "minute = 30") == {("A", "B")}


def test_one_users_habit_is_not_the_crowds_edge(database):
    build(database, outings(*crowd(6, 12, "AB"), *[("keen", 12, "AZ")] * 300))
    assert moves(database) == {("A", "B")}


def test_a_lone_users_habits_are_the_story(database):
    build(database, outings(*[("solo", 12, "ABC")] * 3))
    assert moves(database) == {("A", "B"), ("B", "C")}


def test_equal_times_make_no_edges(database):
    build(database, outings(*crowd(6, 12, "AB"), pause=0))
    assert database.sql("FROM storyline_edges").is_empty()
    assert database.sql("SELECT count, users FROM transition_counts").rows() == [(6, 0)]


def test_a_second_order_finds_what_the_last_photo_hides(database):
    build(database, outings(*crowd(9, 12, "AXB"), *crowd(9, 12, "CXD", "v")), markov_order=2)
    assert moves(database, "lag = 2") == {("A", "B"), ("C", "D")}


def test_real_places_have_a_handful_of_branches(database, real_data):
    database.load(real_data / "places" / "glasgow.csv", topic="glasgow", codeword="place")
    database.build()
    at_two = moves(database, "minute = 14 * 60")
    sources = {source for source, _ in at_two}
    assert 2 <= len(at_two) / len(sources) <= 8
    assert len(sources) >= 0.6 * len(database.sql("FROM codewords"))
