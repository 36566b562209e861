from datetime import datetime, timedelta
from itertools import groupby, pairwise
from random import Random

import polars as pl

from storyline.database.files import scratch_database
from storyline.loaders import LoadOptions, load_sources
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from storyline.runtime.resources import Resources

START = datetime(2020, 3, 14, 21, 5)


def built(photos):
    """`photos` are (user, minutes after START, place). Returns the streams, visits and moves."""
    rows = [
        (f"p{index:03}", user, START + timedelta(minutes=minutes), place)
        for index, (user, minutes, place) in enumerate(photos)
    ]
    table = pl.DataFrame(rows, ["photo_id", "user_id", "taken_at", "place"], orient="row")
    with scratch_database(Resources()) as database:
        load_sources(database, [table], LoadOptions(topic="t", codeword="place"))
        with Topic(database, "t") as topic:
            fit(topic, "moves")
            return rows, *map(topic.frame, ["stream_photos", "visits", "moves"])


def streams_by_hand(rows):
    streams, previous, run_start = {}, None, None
    for row in sorted(rows, key=lambda row: (row[1], row[2], row[0])):
        if not previous or row[1] != previous[1] or row[2] - previous[2] > timedelta(hours=8):
            run_start = row[2]
        streams.setdefault((row[1], run_start, (row[2] - run_start).days), []).append(row)
        previous = row
    return list(streams.values())


def test_a_party_that_passes_midnight_is_one_stream():
    _, members, visits, moves = built(
        [("u", 0, "hall"), ("u", 10, "Hall "), ("u", 240, "bar"), ("u", 900, "bar")]
    )
    assert members.sort("photo_id")["stream_id"].to_list() == [1, 1, 1, 2]
    assert visits.sort("arrived_at").select("photo_count", "is_first", "is_last").rows() == [
        (2, True, False),
        (1, False, True),
        (1, True, True),
    ]
    assert moves.select("target", "gap_seconds").rows() == [("bar", 230 * 60)]


def test_streams_visits_and_moves_match_a_plain_loop():
    """Each of 100 people has up to 40 photos. tests/graphs has equal times."""
    random = Random(0)
    photos = [
        (f"u{user}", 120 * slot, random.choice("abc"))
        for user in range(100)
        for slot in random.sample(range(40), random.randint(1, 40))
    ]
    rows, members, visits, moves = built(photos)
    expected = streams_by_hand(rows)
    found = members.sort("position").group_by("stream_id").agg("photo_id")["photo_id"].to_list()
    assert sorted(found) == sorted([row[0] for row in stream] for stream in expected)

    runs = [[list(run) for _, run in groupby(stream, lambda row: row[3])] for stream in expected]
    assert sorted(visits.select("user_id", "label", "arrived_at", "photo_count").rows()) == sorted(
        (run[0][1], run[0][3], run[0][2], len(run)) for stream in runs for run in stream
    )
    assert sorted(moves.select("source", "target", "gap_seconds").rows()) == sorted(
        (left[0][3], reached[0][3], (reached[0][2] - left[-1][2]).total_seconds())
        for stream in runs
        for left, reached in pairwise(stream)
    )
