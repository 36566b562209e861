"""Compares what two databases have found, by names and not by ids."""

from polars.testing import assert_frame_equal

RESULTS = {
    "photos": "photo_id, user_id, taken_at, title, lat, lon",
    "stream_photos": "topic, stream_id, position, photo_id",
    "photo_codewords": "topic, photo_id, label, weight",
    "transition_counts": "topic, source, target, count, users",
    "storyline_edges": "topic, minute, lag, source, target, coefficient, probability",
    "photo_events": "topic, album_id, photo_id, event, segment",
    "event_order": "topic, source, target, count, probability",
}


def results(database):
    found = {
        name: database.sql(f"SELECT {columns} FROM {name} ORDER BY ALL")
        for name, columns in RESULTS.items()
    }
    database.close()
    return found


def assert_same_results(first, second):
    for name in RESULTS:
        assert_frame_equal(first[name], second[name], abs_tol=1e-5)


def assert_sound(database):
    assert [audit for audit in database.check().rows() if audit[1]] == []
    database.close()
