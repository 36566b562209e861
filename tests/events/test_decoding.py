from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations, pairwise, product

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline.events import album_labels as decoding
from storyline.events.contents import contents_of
from storyline.events.model import LEAST_AFFINITY, EventModel
from storyline.events.problems import RIVAL
from storyline.pipeline.topic import Topic
from tests.events.albums import START, albums, built


def messy_albums(seed):
    """With bursts, ties, missing times, junk titles, mixed captions and several albums a user."""
    photos = albums(24, shuffled=True, seed=seed)
    draw = pl.Series(np.random.default_rng(seed).integers(0, 12, len(photos)))
    earlier = pl.col("taken_at") - timedelta(minutes=10)
    return photos.with_columns(
        user_id=pl.col("user_id").str.slice(-1),
        taken_at=pl.when(draw == 0)
        .then(earlier)
        .when(draw == 1)
        .then(earlier + timedelta(seconds=5))
        .when(draw > 2)
        .then("taken_at"),
        title=pl.when(draw == 3)
        .then(pl.col("title") + " and " + pl.col("title").shift(3, fill_value="cake"))
        .when(draw != 4)
        .then("title"),
    )


def proportion_ends(share, people):
    """Wilson's interval by its definition: the shares from which `share` is 1.96 errors away."""
    z2 = 1.96**2 / people
    return sorted(np.roots([1 + z2, -2 * share - z2, share**2]).real)


def test_the_counts_match_a_recount_of_photo_events(scratch):
    photos = messy_albums(0)
    labels, transitions, order = built(
        scratch, photos, "photo_events", "event_transitions", "event_order"
    )
    evidence = (
        labels.join(photos, on="photo_id").drop_nulls("taken_at").filter(pl.col("event_id") > 0)
    )
    next_to, before = defaultdict(Counter), defaultdict(Counter)
    for (_album, user), album in evidence.sort("position").group_by("album_id", "user_id"):
        rows = album.select("event_id", "taken_at").rows()
        for (a, first), (b, second) in pairwise(rows):
            next_to[a, b].update([user] * (first < second))
        for (a, first), (b, second) in combinations(rows, 2):
            before[a, b].update([user] * (first < second and a != b))

    def out_of(source):
        return sum((users for (a, _b), users in next_to.items() if a == source), Counter())

    assert len(transitions) == sum(map(bool, next_to.values()))
    for row in transitions.rows(named=True):
        users, total = next_to[row["source_id"], row["target_id"]], out_of(row["source_id"])
        votes = sum(count / total[user] for user, count in users.items())
        assert (row["count"], row["users"]) == (users.total(), len(users))
        assert row["probability"] == pytest.approx(users.total() / total.total())
        assert row["crowd_probability"] == pytest.approx(votes / len(total))
    assert len(order) == sum(map(bool, before.values()))
    for row in order.rows(named=True):
        users = before[row["source_id"], row["target_id"]]
        total = users + before[row["target_id"], row["source_id"]]
        votes = sum(count / total[user] for user, count in users.items())
        assert (row["count"], row["users"]) == (users.total(), len(users))
        assert row["probability"] == pytest.approx(users.total() / total.total())
        assert row["crowd_probability"] == pytest.approx((votes + 1) / (len(total) + 2))
        interval = proportion_ends(votes / len(total), len(total))
        assert [row["low"], row["high"]] == pytest.approx(interval, abs=1e-6)


def test_the_objective_is_the_papers_and_its_optimum_is_found(scratch):
    titles = ["The vows and the aisle", "The toast", "Cake", "Dancing with cake", "First dance"]
    album = pl.DataFrame({"title": titles, "second": [0, 600, 605, 1200, 1800]}).select(
        photo_id=pl.col("second").cast(pl.String),
        user_id=pl.lit("ann"),
        album_id=pl.lit("mine"),
        taken_at=START + pl.duration(seconds="second"),
        title="title",
    )
    built(scratch, albums(12), "photo_events")
    solutions, links = built(scratch, album, "album_solutions", "event_links")
    with Topic(scratch, "t") as topic:
        model = EventModel.load(topic)
        contents = contents_of(topic, topic.frame("album_members").filter(album_id="mine"))
    photos, units = model.affinities(contents), [[0], [1, 2], [3], [4]]
    affinity = np.array([photos.caption[unit].max(axis=0) for unit in units])
    cosine = (photos.captions @ photos.captions.T).toarray()
    is_temporal = (affinity > LEAST_AFFINITY) & (affinity >= np.sort(affinity)[:, [-3]])
    is_temporal &= affinity >= RIVAL * affinity.max(axis=1, keepdims=True)
    local, global_ = np.zeros((2, 6, 6))
    for source, target, transition, precedence in links.rows():
        local[source, target], global_[source, target] = transition, precedence

    def objective(labels):
        value = sum(affinity[i, k] if k else LEAST_AFFINITY for i, k in enumerate(labels))
        for (i, k), (j, l) in combinations(enumerate(labels), 2):  # noqa: E741
            value += 0.5 * cosine[units[i][-1], units[j][0]] * (j == i + 1 and k == l)
            if is_temporal[i, k] and is_temporal[j, l]:
                value += local[k, l] * (j == i + 1) + 4 / len(units) * global_[k, l]
        return value

    solution = solutions.filter(album_id="mine").row(0, named=True)
    best = max(map(objective, product(range(6), repeat=len(units))))
    assert (solution["status"], solution["objective"]) == ("optimal", pytest.approx(best, abs=1e-3))


def test_units_share_an_event_and_segments_count_the_changes(scratch):
    labels, members = built(scratch, messy_albums(2), "photo_events", "album_photos")
    both = labels.join(members, on=["album_id", "photo_id"]).sort("album_id", "position")
    assert (
        both.group_by("album_id", "unit").agg(pl.col("event_id").n_unique())["event_id"].max() == 1
    )
    runs = both.select(pl.col("event_id").rle_id().over("album_id") + 1).to_series()
    assert both["segment"].to_list() == runs.to_list()


def test_only_changed_albums_are_decoded_and_batches_change_nothing(scratch, monkeypatch):
    photos = messy_albums(3)
    built(scratch, photos, "photo_events")
    decoded, pose = [], decoding.pose

    def spy(contents, *rest):
        decoded.extend(contents["album_id"].unique())
        return pose(contents, *rest)

    monkeypatch.setattr(decoding, "pose", spy)
    retitled = photos.filter(album_id="a3").head(1).with_columns(title=pl.lit("More cake"))
    extended = built(scratch, pl.concat([retitled, albums(1, prefix="b")]), "photo_events")
    assert sorted(decoded) == ["a3", "b0"]

    monkeypatch.setattr(decoding, "BATCH_PHOTOS", 40)
    afresh = built(scratch, None, "photo_events", time_limit=20)
    assert len(decoded) == 2 + 25
    assert_frame_equal(extended, afresh, check_row_order=False)


def test_an_album_beyond_the_solvers_limit_gets_coarser_units(scratch, monkeypatch):
    monkeypatch.setattr("storyline.events.problems.MOST_UNITS", 3)
    labels = built(scratch, albums(8), "photo_events")
    assert labels["segment"].max() == 3
