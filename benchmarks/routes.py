"""Route prediction (Chen, Ong and Xie, CIKM 2016): given start, end and length, name the stops.

Reads $STORYLINE_DATA/routes. The paper leaves out one trajectory at a time; a fold here leaves
out a tenth of them, so less is learned from. Run alone, it takes another number of folds.
"""

import os
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import storyline
from benchmarks.measure import Measurement, timed

CITIES = {"Edinburgh": "Edin", "Glasgow": "Glas", "Osaka": "Osak", "Toronto": "Toro"}
SHORTEST_ROUTE = 3


def visits_of(code: str) -> pl.DataFrame:
    """One photo per visit. The task gives no times, so each route has its own evenly spaced day."""
    folder = Path(os.environ["STORYLINE_DATA"], "routes")
    visits = (
        pl.read_csv(folder / f"traj-{code}.csv")
        .join(pl.read_csv(folder / f"poi-{code}.csv"), on="poiID")
        .sort("trajID", "startTime", "endTime", "poiID")
        .with_columns(stop=pl.int_range(pl.len()).over("trajID"), stops=pl.len().over("trajID"))
    )
    day = pl.col("trajID").rank("dense").over("userID")
    return visits.select(
        "stop",
        "stops",
        route="trajID",
        photo_id=pl.format("{}-{}", "trajID", "stop"),
        user_id="userID",
        taken_at=datetime(2010, 1, 1, 10) + pl.duration(days=day, minutes=10 * pl.col("stop")),
        place=pl.format("place {}", "poiID"),
        lat="poiLat",
        lon="poiLon",
    )


def mean_f1(code: str, folds: int) -> float:
    visits = visits_of(code)
    routes = visits.filter(pl.col("stops") >= SHORTEST_ROUTE).with_columns(
        fold=pl.col("route").rank("dense") % folds
    )
    is_end = (pl.col("stop") == 0) | (pl.col("stop") == pl.col("stops") - 1)
    scores = []
    for test in routes.partition_by("fold"):
        asked = test.with_columns(pl.when(is_end).then(pl.col("place", "lat", "lon")))
        with (
            TemporaryDirectory() as folder,
            storyline.connect(Path(folder, "r.duckdb")) as database,
        ):
            database.load(visits.join(test, on="route", how="anti"), topic=code, codeword="place")
            database.build()
            guesses = database.predict(asked, revisits=False)
        named = pl.when(is_end).then("place").otherwise("codeword")
        # Both routes are as long, so precision, recall and F1 are one number.
        scores.append(
            test.join(guesses, on="photo_id", how="left")
            .group_by("route")
            .agg("place", named=named)
            .select(
                pl.col("place").list.set_intersection("named").list.len()
                / pl.col("place").list.len()
            )
        )
    return pl.concat(scores).mean().item()


def run(folds: int = 10) -> list[Measurement]:
    if "STORYLINE_DATA" not in os.environ:
        return []
    measurements = []
    for city, code in CITIES.items():
        seconds, f1 = timed(lambda code=code: mean_f1(code, folds))
        measurements.append(Measurement(f"routes, {city}", seconds, note=f"F1 {f1:.3f}"))
    return measurements


if __name__ == "__main__":
    for measurement in run(*map(int, sys.argv[1:])):
        print(measurement.job, measurement.note)
