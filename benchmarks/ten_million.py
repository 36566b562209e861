"""One topic of ten million photos under a memory limit of 4 GB."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.dumps import has_real_data, write_copies
from benchmarks.measure import Measurement, command

LIMIT = ("--memory-limit", "4GB")


def run() -> list[Measurement]:
    if not has_real_data():
        return []
    with TemporaryDirectory() as folder:
        source = write_copies(Path(folder, "lake.parquet"), 10_000_000)
        path = source.with_suffix(".duckdb")
        runs = {
            "load": command("load", path, source, *LIMIT),
            "build": command("build", path, *LIMIT),
        }
        size = f"file {path.stat().st_size / 1e9:.1f} GB"
    return [
        Measurement(f"{name} ten million photos", seconds, note=f"{peak:.2f} GB; {size}")
        for name, (seconds, peak) in runs.items()
    ]
