from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.events.albums import START, built


def taken(seconds, user="ann", start=START, **columns):
    return pl.DataFrame(
        {
            "photo_id": [f"{user}{index:03}" for index in range(len(seconds))],
            "user_id": user,
            "taken_at": [None if at is None else start + timedelta(seconds=at) for at in seconds],
            **columns,
        }
    )


def groups(members):
    return sorted(
        members.sort("position").group_by("album_id").agg("photo_id")["photo_id"].to_list()
    )


@pytest.mark.parametrize("window", [6, 120])
def test_window_albums_match_a_plain_loop(scratch, window):
    random = np.random.default_rng(window)
    users = [
        taken(np.cumsum(random.exponential(window * 1500, 40)).astype(int).tolist(), user)
        for user in ("ann", "bob")
    ]
    expected, span = {}, timedelta(hours=window)
    for photos in users:
        previous = run_start = None
        for photo_id, user, at in photos.rows():
            run_start = at if previous is None or at - previous >= span else run_start
            expected.setdefault((user, run_start, (at - run_start) // span), []).append(photo_id)
            previous = at
    members = built(scratch, pl.concat(users), "album_photos", album_window=window)
    assert groups(members) == sorted(expected.values())


def test_a_window_albums_id_outlasts_later_photos_and_hides_the_user(scratch):
    photos = taken([0, 600, 1200])
    first = built(scratch, photos.head(2), "albums")
    later = built(scratch, photos, "albums")
    assert later.select("album_id", "photo_count").rows() == [(first["album_id"].item(), 3)]
    assert "ann" not in later["album_id"].item()


def test_mended_albums_equal_those_made_afresh(scratch):
    ann, bob = taken([0, 600, 90_000]), taken([0, 5, 900], "bob", album_id=["a", "a", None])
    built(scratch, pl.concat([ann, bob, taken([0], "cat")], how="diagonal"), "album_photos")
    swapped = ann.head(2).with_columns(pl.col("taken_at").reverse())
    joined = taken([3], "dan", album_id="a")
    mended = built(scratch, pl.concat([swapped, joined], how="diagonal"), "album_photos")
    afresh = built(scratch, None, "album_photos", unit_gap=21)
    assert_frame_equal(mended, afresh, check_row_order=False)
    assert groups(mended)[0] == ["ann001", "ann000"]
    assert ["bob000", "dan000", "bob001"] in groups(mended)


def test_the_sources_albums_stay_whole_and_keep_undated_photos(scratch):
    photos = taken([None, 900_000, 0, 60, None], album_id=["a", "a", "a", None, None])
    members = built(scratch, photos, "album_photos")
    assert groups(members) == [["ann002", "ann001", "ann000"], ["ann003"]]
    assert members.filter(~pl.col("is_ordered"))["photo_id"].to_list() == ["ann000"]


@pytest.mark.parametrize(
    ("photos", "units", "is_ordered"),
    [
        (taken([0, 0, 15, 30, 51, 500]), [1, 1, 1, 1, 2, 3], True),
        (taken([0] * 11), list(range(1, 12)), False),
        (taken([0] * 3, start=datetime(2021, 6, 5), album_id="a"), [1, 2, 3], False),
    ],
)
def test_bursts_are_units_but_stamped_times_are_not(scratch, photos, units, is_ordered):
    members = built(scratch, photos, "album_photos").sort("position")
    assert members["unit"].to_list() == units
    assert set(members["is_ordered"]) == {is_ordered}


def test_an_album_keeps_its_order_when_the_clocks_go_back(scratch):
    times = ["2021-10-31T02:40:00+02:00", "2021-10-31T02:10:00+01:00", "2021-10-31T02:45:00+01:00"]
    photos = taken([0, 0, 0]).with_columns(taken_at=pl.Series(times))
    assert groups(built(scratch, photos, "album_photos")) == [photos["photo_id"].to_list()]
