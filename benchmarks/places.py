"""Prediction on Flickr photos of seven destinations (Lim et al.), five folds by user.

Reads $STORYLINE_DATA/places. Run alone, it prints every score.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import storyline
from benchmarks.measure import Measurement, timed

TASKS = ("moves", "next", "fill")


def scores_of(task: str) -> pl.DataFrame:
    scores = []
    for source in sorted(Path(os.environ["STORYLINE_DATA"], "places").glob("*.csv")):
        with (
            TemporaryDirectory() as folder,
            storyline.connect(Path(folder, "p.duckdb")) as database,
        ):
            database.load(source, topic=source.stem, codeword="place")
            scores.append(database.evaluate(task))
    table = pl.concat(scores).pivot("topic", index=["metric", "method"], values="value")
    return table.with_columns(mean=pl.mean_horizontal(pl.selectors.float()))


def run() -> list[Measurement]:
    if "STORYLINE_DATA" not in os.environ:
        return []
    measurements = []
    for task in TASKS:
        seconds, scores = timed(lambda task=task: scores_of(task))
        means = scores.filter(metric="accuracy").select("method", "mean").rows()
        note = ", ".join(f"{method} {accuracy:.1%}" for method, accuracy in means)
        measurements.append(Measurement(f"evaluate {task}, seven files", seconds, note=note))
    return measurements


if __name__ == "__main__":
    for name in sys.argv[1:] or TASKS:
        print(name, scores_of(name).write_csv(separator="\t", float_precision=4), sep="\n")
