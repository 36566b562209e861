"""Every macro on a small and a large generated topic: in DuckDB, in Python and as a command."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import Measurement, command, timed
from storyline import connect
from storyline.database.sqlfiles import literal
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story

SIZES = {2000: 20, 245_000: 600}
"""Photos, and codewords of each descriptor."""

BUSIEST_SOURCE = """
    SELECT source FROM storyline_edges
    WHERE minute = 840 AND source != target AND source_descriptor = target_descriptor
    ORDER BY users DESC, source LIMIT 1
"""
CALLS = {
    "what_follows": "FROM what_follows('big', $label, TIME '14:00')",
    "story_path": "FROM story_path('big', $label, TIME '14:00', 10)",
    "typical_story": "FROM typical_story('big')",
    "itineraries": "FROM itineraries WHERE topic = 'big'",
    "codeword_stats": "FROM codeword_stats WHERE topic = 'big'",
    **{
        f"{macro} by {by}": f"FROM {macro}('big', '{by}')"
        for macro in ("compare_moves", "compare_visits")
        for by in ("month", "locals", "load")
    },
    "representative_photos": "FROM representative_photos('big', $label, TIME '14:00')",
    "kernel_weights": "SELECT max(weight) FROM kernel_weights('big', 840)",
    "friend_scores": "SELECT max(score) FROM friend_scores('u0-00001')",
}


def build(path: Path, photos: int, codewords: int) -> None:
    dump = generate(photos, story=invented_story(codewords))
    with connect(path) as database:
        database.load(dump.photos, topic="big", codeword="activity")
        database.load(dump.friendships)
        database.build(settings={"descriptors": "activity,text,position", "codewords": codewords})


def measure(path: Path, photos: int) -> list[Measurement]:
    with duckdb.connect(path, read_only=True) as client:
        [(label,)] = client.sql(BUSIEST_SOURCE).fetchall()
        calls = [call.replace("$label", literal(label)) for call in CALLS.values()]
        in_duckdb = [timed(partial(_rows, client, call), repeats=5) for call in calls]
    with connect(path) as database:
        in_python = [timed(partial(database.sql, call), repeats=5)[0] for call in calls]
    measurements = []
    for name, call, (seconds, rows), python in zip(CALLS, calls, in_duckdb, in_python, strict=True):
        assert rows, f"{name} gave no rows"
        note = f"Python {python:.3f} s; `storyline sql` {command('sql', path, call)[0]:.2f} s"
        measurements.append(Measurement(f"{name}, {photos:,} photos", seconds, note=note))
    return measurements


def run() -> list[Measurement]:
    measurements = []
    for photos, codewords in SIZES.items():
        with TemporaryDirectory() as folder:
            build(path := Path(folder, "big.duckdb"), photos, codewords)
            measurements += measure(path, photos)
    return measurements


def _rows(client: duckdb.DuckDBPyConnection, call: str) -> list[tuple]:
    return client.execute(call).fetchall()
