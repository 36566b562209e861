"""Builds each table of photos in $STORYLINE_DATA with default settings, and runs every audit."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import storyline
from benchmarks.measure import Measurement, timed

TABLES = ("raw/*.csv", "places/*.csv", "*/photos.csv", "scripts/*.csv")
SINGLE_FILES = ("cooking.csv", "landmarks.csv", "weddings.csv")


def audited(source: Path, folder: Path) -> Measurement:
    name = f"{source.parent.name}-{source.stem}"
    with storyline.connect(folder / f"{name}.duckdb") as database:
        codeword = "place" if source.parent.name == "places" else None
        database.load(source, topic=source.stem, codeword=codeword)
        database.build()
        seconds, audits = timed(database.check)
        moves = database.sql("SELECT count(*) FROM moves").item()
    assert audits["violations"].sum() == 0, audits
    return Measurement(f"check {name}", seconds, note=f"{len(audits)} audits pass; {moves:,} moves")


def sources() -> list[Path]:
    data = Path(os.environ["STORYLINE_DATA"])
    return [path for pattern in (*TABLES, *SINGLE_FILES) for path in sorted(data.glob(pattern))]


def run() -> list[Measurement]:
    if "STORYLINE_DATA" not in os.environ:
        return []
    with TemporaryDirectory() as folder:
        return [audited(source, Path(folder)) for source in sources()]
