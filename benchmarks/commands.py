"""Every command on a small and a large dump with long texts, as a process and within Python."""

import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.dumps import has_real_data, wordy
from benchmarks.measure import Measurement, command, timed
from storyline.cli import app

SMALL, LARGE, UNSEEN = 500, 100_000, 40
COMMANDS = [
    "load {db} {folder}/photos.parquet",
    "build {db}",
    "status {db}",
    "check {db}",
    "segment {db} {folder}/unseen.parquet",
    "order {db} {folder}/unseen.parquet",
    "summarize {db} {folder}/unseen.parquet",
    "predict {db} {folder}/unseen.parquet --next 3",
    "personalize {db} --month 7",
    "evaluate {db} moves --folds 1",
    "export {db} {folder}/exported",
    "report {db} {folder}/report.html",
    "plot {db} {folder}/graph.png",
    "forget {db} --user {user}",
]


def as_process(words: list[str]) -> float:
    return command(*words)[0]


def within_python(words: list[str]) -> float:
    """The libraries are loaded already, as in a notebook."""
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        return timed(lambda: app(words, standalone_mode=False))[0]


def seconds_of_commands(photos: int, run: Callable[[list[str]], float]) -> list[float]:
    table = wordy(photos + UNSEEN)
    with TemporaryDirectory() as folder:
        table[:photos].write_parquet(Path(folder, "photos.parquet"))
        table[photos:].write_parquet(Path(folder, "unseen.parquet"))
        names = {"folder": folder, "db": Path(folder, "topic.duckdb"), "user": table["user_id"][0]}
        return [run([word.format(**names) for word in line.split()]) for line in COMMANDS]


def run() -> list[Measurement]:
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/compiled"),
    ):
        demos = [command("demo", Path(folder, "demo"))[0] for _ in range(2)]
    measurements = [Measurement("demo, compiling", demos[0]), Measurement("demo, again", demos[1])]
    if not has_real_data():
        return measurements
    seconds_of_commands(SMALL, within_python)
    timings = [
        seconds_of_commands(photos, interface)
        for photos in (LARGE, SMALL)
        for interface in (as_process, within_python)
    ]
    note = "{:.2g} s within Python; {:.2g} s and {:.2g} s at 500 photos"
    return measurements + [
        Measurement(f"{line.split()[0]}, {LARGE:,} photos", seconds, note=note.format(*others))
        for line, seconds, *others in zip(COMMANDS, *timings, strict=True)
    ]
