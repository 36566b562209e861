"""One topic of a million photos beside the first release: time, memory, and adding 1% more."""

from dataclasses import replace
from pathlib import Path

from benchmarks.dumps import has_real_data, write_copies
from benchmarks.measure import Measurement
from benchmarks.release import Versions, both_versions

PHOTOS = 1_000_000
TOPIC = ("--topic", "lake")


def builds(versions: Versions, job: str, source: Path, *options: str) -> Measurement:
    return versions.compare(
        job, lambda version: version.run("build", version.loaded(source, *TOPIC), *options)
    )


def after_adding(versions: Versions, full: Measurement) -> Measurement:
    more = write_copies(versions.folder / "more.parquet", PHOTOS // 100, first_copy=1000)
    for version in (versions.ours, versions.release):
        version.run("load", version.database, more, *TOPIC)
    added = versions.compare("", lambda version: version.run("build", version.database))
    note = f"the release: {added.peer_seconds:.3g} s against {full.peer_seconds:.3g} s"
    return replace(
        added, job="after adding 1%", peer="full build", peer_seconds=full.seconds, note=note
    )


def run() -> list[Measurement]:
    if not has_real_data():
        return []
    with both_versions() as versions:
        builds(versions, "compiling", write_copies(versions.folder / "few.parquet", PHOTOS // 10))
        plain = write_copies(versions.folder / "plain.parquet", PHOTOS)
        tagged = write_copies(versions.folder / "tagged.parquet", PHOTOS, tags=True)
        full = builds(versions, "a million photos in one topic", plain)
        return [
            full,
            after_adding(versions, full),
            builds(versions, "under --memory-limit 1GB", plain, "--memory-limit", "1GB"),
            builds(versions, "the same with tags", tagged, "--memory-limit", "1GB"),
        ]
