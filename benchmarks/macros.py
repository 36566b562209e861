"""Every macro on a generated topic of 245,000 photos, and the start of `storyline sql`."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import Measurement, timed
from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story

PHOTOS = 245_000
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


def build(path: Path) -> None:
    """Three descriptors with up to 600 codewords each, as in the paper."""
    dump = generate(PHOTOS, story=invented_story(600))
    with connect(path) as database:
        database.load(dump.photos, topic="big", codeword="activity")
        database.load(dump.friendships)
        database.build(settings={"descriptors": "activity,text,position", "codewords": 600})


def measure(path: Path) -> list[Measurement]:
    measurements = []
    with duckdb.connect(path, read_only=True) as client:
        [(codewords,)] = client.sql("SELECT count(*) FROM codewords").fetchall()
        [(label,)] = client.sql(BUSIEST_SOURCE).fetchall()
        for name, call in CALLS.items():
            ask = partial(_rows, client, call, {"label": label} if "$label" in call else {})
            first, _ = timed(ask)
            seconds, rows = timed(ask, repeats=5)
            assert rows, f"{name} gave no rows"
            note = f"{codewords:,} codewords; first call {first * 1000:.0f} ms"
            measurements.append(Measurement(f"{name}, {PHOTOS:,} photos", seconds, note=note))
    command = [sys.executable, "-m", "storyline", "sql", str(path), "select 1"]
    seconds, _ = timed(partial(subprocess.run, command, check=True, capture_output=True), repeats=5)
    return [*measurements, Measurement('storyline sql DB "select 1"', seconds)]


def run() -> list[Measurement]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "big.duckdb")
        build(path)
        return measure(path)


def _rows(client: duckdb.DuckDBPyConnection, call: str, parameters: dict[str, str]) -> list[tuple]:
    return client.execute(call, parameters).fetchall()
