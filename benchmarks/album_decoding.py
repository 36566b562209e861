"""Album decoding through SQL and the UDF, beside the tight ILP on HiGHS. One thread each.

The peer is timed on its solver alone, both as it comes and with the best options that we found.
It gets a sample of the albums, and its time is scaled up by their number.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.album_problems import DECODE, album_tables, generated_album
from benchmarks.measure import Measurement, timed
from storyline import connect
from storyline.database.files import open_database, scratch_database
from storyline.events.contents import contents_of
from storyline.events.problems import Decoder, pose
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources
from storyline.solvers.album.lists import numbered
from storyline.solvers.album.mip import HIGHS_TUNING, formulate, with_highs
from storyline.solvers.album.paths import prepare
from storyline.solvers.album.presolve import albums_of, assemble
from storyline.solvers.album.problem import Album

ONE_THREAD = Resources(threads=1)
TIME_LIMIT = 10.0


class Recorder(Executor):
    """Notes the albums that reach the solver."""

    def __init__(self) -> None:
        self.albums: list[Album] = []

    def map(self, solve: Callable[..., Any], *columns: Iterable[Any], **_: Any) -> Iterator[Any]:
        for batch, *options in zip(*columns, strict=True):
            albums = albums_of(batch, *numbered(batch))
            self.albums += [assemble(albums, n) for n in range(len(batch.precedence_weights))]
            yield solve(batch, *options)


def run() -> list[Measurement]:
    measurements = []
    if "STORYLINE_DATA" in os.environ:
        measurements += cooking(Path(os.environ["STORYLINE_DATA"], "cooking.csv"))
    sizes = [10 + seed % 91 for seed in range(455)]
    for kind, step in (("sparse", 11), ("dense", 51)):
        albums = [generated_album(n, units, dense=kind == "dense") for n, units in enumerate(sizes)]
        seconds, solutions = decode(albums)
        job = f"Decode {len(albums)} synthetic albums of 10 to 100 units, {kind} affinities"
        sample = {n: albums[n] for n in range(step // 2, len(albums), step)}
        measurements += beside_peer(job, seconds, solutions, sample)
    for kind in ("sparse", "dense"):
        seconds, [solution] = decode([generated_album(0, 2000, dense=kind == "dense")])
        job = f"Decode a synthetic album of 2,000 units, {kind} affinities"
        note = f"{solution['status']}, gap {solution['gap']:.1g}"
        measurements.append(Measurement(job, seconds, note=note))
    return measurements


def decode(albums: list[Album]) -> tuple[float, list[dict[str, Any]]]:
    with scratch_database(ONE_THREAD) as database, database.registered(**album_tables(albums)):
        seconds, frame = timed(
            lambda: database.fetch(DECODE, lambda rows: rows.pl(), time_limit=TIME_LIMIT), repeats=3
        )
    return seconds, frame["solution"].to_list()


def cooking(source: Path) -> list[Measurement]:
    """The problems that a build poses, and the query by which it solves them."""
    with TemporaryDirectory() as folder:
        with connect(Path(folder, "cooking.duckdb")) as built:
            built.load(source, topic="cooking")
            built.build()
        with open_database(built.path, ONE_THREAD) as database, Topic(database, "cooking") as topic:
            contents = contents_of(topic, topic.frame("album_members"))
            problems = pose(contents, Decoder.load(topic), topic.settings)
            with database.registered(
                unit_affinities=problems.affinities, unit_similarities=problems.similarities
            ):
                seconds, solved = timed(lambda: topic.frame("solve_albums"), repeats=5)
                database.executor = recorder = Recorder()
                topic.frame("solve_albums")
    # The solver meets the albums in no set order, so the peer takes them all.
    job = f"Decode the {len(solved):,} albums of cooking.csv"
    return beside_peer(job, seconds, solved.to_dicts(), dict(enumerate(recorder.albums)))


def beside_peer(
    job: str, seconds: float, solutions: list[dict[str, Any]], sample: dict[int, Album]
) -> list[Measurement]:
    assert {solution["status"] for solution in solutions} == {"optimal"}
    ours = sorted(solutions[n]["objective"] for n in sample)
    measurements = []
    for peer, tuning in (("HiGHS, tuned", HIGHS_TUNING), ("HiGHS, default options", {})):
        total, optima = 0.0, []
        for album in sample.values():
            model, scale, _ = prepare(album)
            program = formulate(model, model.scores)
            spent, outcome = timed(lambda: with_highs(program, np.inf, tuning))  # noqa: B023
            total += spent
            optima.append(outcome.bound * scale)
        np.testing.assert_allclose(sorted(optima), ours, rtol=1e-6)
        note = f"all optimal; same optima on the peer's {len(sample):,} albums"
        scaled = total * len(solutions) / len(sample)
        measurements.append(Measurement(job, seconds, peer, scaled, note))
    return measurements
