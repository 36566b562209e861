"""Every command from start to exit, on a tiny and a large synthetic topic; and the first run."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.corpus import captioned
from benchmarks.measure import Measurement, command

COMMANDS = [
    "load {db} {folder}/photos.csv",
    "build {db}",
    "status {db}",
    "check {db}",
    "segment {db} {folder}/unseen.csv",
    "order {db} {folder}/unseen.csv",
    "summarize {db} {folder}/unseen.csv",
    "predict {db} {folder}/unseen.csv --next 3",
    "personalize {db} --month 7",
    "evaluate {db} moves --folds 1",
    "export {db} {folder}/exported",
    "report {db} {folder}/report.html",
    "plot {db} {folder}/graph.png",
    "forget {db} --user u0-00001",
]


def seconds_of_commands(photos: int) -> list[float]:
    table = captioned(photos + 40, 1)
    with TemporaryDirectory() as folder:
        table[:photos].write_csv(Path(folder, "photos.csv"))
        table[photos:].write_csv(Path(folder, "unseen.csv"))
        places = {"folder": folder, "db": Path(folder, "topic.duckdb")}
        return [command(*(word.format(**places) for word in line.split()))[0] for line in COMMANDS]


def run() -> list[Measurement]:
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/compiled"),
    ):
        demos = [command("demo", Path(folder, "demo"))[0] for _ in range(2)]
    measurements = [Measurement("demo, compiling", demos[0]), Measurement("demo, again", demos[1])]
    seconds_of_commands(500)
    timings = zip(COMMANDS, seconds_of_commands(500), seconds_of_commands(245_000), strict=True)
    return measurements + [
        Measurement(f"{line.split()[0]}, 245,000 photos", large, note=f"{tiny:.1f} s at 500 photos")
        for line, tiny, large in timings
    ]
