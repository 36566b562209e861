"""Runs the named benchmarks, or all, each in a process of its own, and prints a Markdown table."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measure import Measurement

FOLDER = Path(__file__).parent
JOBS = sorted(
    path.stem for path in FOLDER.glob("[a-z]*.py") if "\ndef run(" in path.read_text("utf-8")
)


def run_job(job: str) -> tuple[list[Measurement], float]:
    measurements = import_module(f"benchmarks.{job}").run()
    peaks = [
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    ]
    return measurements, max(peaks) / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def row(measured: Measurement) -> str:
    peer = ratio = ""
    if measured.peer_seconds is not None:
        peer = f"{measured.peer}: {measured.peer_seconds:.3g} s"
        ratio = f"{measured.peer_seconds / measured.seconds:.3g}"
    return f"| {measured.job} | {measured.seconds:.3g} s | {peer} | {ratio} | {measured.note} |"


def main() -> None:
    jobs = sys.argv[1:] or JOBS
    if not set(jobs) <= set(JOBS):
        sys.exit(f"The benchmarks are: {' '.join(JOBS)}")
    print("| Job | storyline | Peer | Peer's time over ours | Notes |\n|---|---|---|---|---|")
    for job in jobs:
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
            measurements, gigabytes = process.submit(run_job, job).result()
        print(*map(row, measurements), sep="\n")
        print(
            f"| *{job}* | | | | peak memory {gigabytes:.2f} GB, data and peer included |",
            flush=True,
        )


if __name__ == "__main__":
    from benchmarks.__main__ import main as importable_main

    importable_main()
