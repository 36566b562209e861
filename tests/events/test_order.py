"""Which events have an order, and what a change of event costs."""

from datetime import timedelta

import numpy as np
import polars as pl
import pytest

from storyline.events.contents import contents_of
from storyline.events.problems import Decoder, pose
from storyline.pipeline.topic import Topic
from tests.events.albums import START, albums, built


def sequences(labels, people=None):
    """From an array of albums by units."""
    album, position = np.indices(labels.shape).reshape(2, -1)
    return pl.DataFrame(
        {
            "album": album,
            "person": album if people is None else people[album],
            "position": position,
            "taken_at": [START + timedelta(minutes=int(minute)) for minute in position],
            "event_id": labels.ravel(),
        }
    )


def ordered(scratch, units):
    with Topic(scratch, "t") as topic, scratch.registered(event_sequences=units):
        centres = units.select("event_id", name=pl.lit(""), size=1).unique()
        topic.replace("event_centres", centres)
        topic.replace("event_placings", topic.frame("fitted_placings"))
        return set(topic.frame("events_beyond_chance")["event_id"])


def change_cost(scratch, labels):
    with Topic(scratch, "t") as topic, scratch.registered(event_sequences=sequences(labels)):
        return topic.frame("fitted_pace")["change_cost"].sum()


def test_the_placings_variances_are_those_of_shuffled_albums(scratch):
    labels = np.random.default_rng(0).random((10_000, 6)).argsort(axis=1)
    labels += 1 + 6 * (np.arange(10_000)[:, None] // 50)
    with Topic(scratch, "t") as topic, scratch.registered(event_sequences=sequences(labels)):
        placings = topic.frame("fitted_placings")
    for measure in ("lateness", "outerness"):
        z = placings[measure] / placings[f"{measure}_variance"].sqrt()
        assert (z.mean(), z.std()) == pytest.approx((0, 1), abs=0.08)


def test_first_middle_and_last_have_an_order_and_what_comes_anywhere_has_none(scratch):
    random = np.random.default_rng(0)
    stories = [np.insert([1, 2, 3, 4, 5], random.integers(6), 6) for _ in range(20)]
    assert ordered(scratch, sequences(np.array(stories))) == {1, 2, 3, 4, 5}


def test_neither_long_runs_nor_one_persons_habit_make_an_order(scratch):
    shuffled = 1 + np.random.default_rng(0).random((30, 8)).argsort(axis=1)
    assert not ordered(scratch, sequences(shuffled.repeat(40, axis=1)))
    with_habit = np.vstack([shuffled, np.tile(np.arange(1, 9), (300, 1))])
    assert not ordered(scratch, sequences(with_habit, people=np.arange(330).clip(max=30)))


def test_shuffled_albums_have_themes_which_earn_no_temporal_score(scratch):
    events, order = built(scratch, albums(150, shuffled=True), "events", "event_order")
    assert (len(events), events["has_order"].sum(), events["usual_position"].count()) == (6, 0, 0)
    assert len(order) == 20
    assert order["probability"].max() < 0.62
    [(message,)] = scratch.execute(
        "SELECT skipped FROM _internal.build_steps WHERE step = 'ordered_events'"
    )
    assert "themes" in message
    with Topic(scratch, "t") as topic:
        contents = contents_of(topic, topic.frame("album_members"))
        problems = pose(contents, Decoder.load(topic), topic.settings)
    assert not problems.affinities["is_temporal"].any()


def test_only_long_runs_that_flicker_make_a_change_costly(scratch):
    random = np.random.default_rng(0)
    steps = 1 + random.random((20, 12)).argsort(axis=1)
    runs = steps.repeat(20, axis=1)
    noise = random.integers(1, 13, runs.shape)
    assert change_cost(scratch, steps) == change_cost(scratch, runs) == 0
    assert change_cost(scratch, noise) < 0.05
    assert change_cost(scratch, np.where(random.random(runs.shape) < 0.25, noise, runs)) > 2
