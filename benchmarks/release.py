"""The first release and this version, each in a folder of its own, to be timed in turn."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Measurement, command

RELEASE = "03cd375"
ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Version:
    """As pip leaves it: with bytecode, and with no compiled solvers yet."""

    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "photos.duckdb"

    def run(self, *arguments: object) -> tuple[float, float]:
        return command(*arguments, source=self.folder)

    def loaded(self, source: Path, *options: str) -> Path:
        self.database.unlink(missing_ok=True)
        self.run("load", self.database, source, *options)
        return self.database

    def python(self, script: str, *arguments: object) -> str:
        line = [sys.executable, "-c", script, *map(str, arguments)]
        return subprocess.check_output(line, cwd=self.folder, text=True)


@dataclass(frozen=True)
class Versions:
    ours: Version
    release: Version
    folder: Path

    def compare(
        self, job: str, work: Callable[[Version], tuple[float, float]], repeats: int = 1
    ) -> Measurement:
        """`work` gives seconds and gigabytes. The versions take turns, and the best run counts."""
        turns = [(work(self.ours), work(self.release)) for _ in range(repeats)]
        (seconds, peak), (released_seconds, released_peak) = map(min, zip(*turns, strict=True))
        note = f"{peak:.2f} GB, against {released_peak:.2f}" if peak else ""
        return Measurement(job, seconds, RELEASE, released_seconds, note)


@contextmanager
def both_versions() -> Iterator[Versions]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        archive = ["git", "archive", "--prefix=release/", "-o", folder / "release.tar", RELEASE]
        subprocess.run(archive, cwd=ROOT, check=True)
        subprocess.run(["tar", "xf", "release.tar"], cwd=folder, check=True)
        without_caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "storyline", folder / "ours" / "storyline", ignore=without_caches)
        packages = ["ours/storyline", "release/storyline", "release/storyline/loaders"]
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", *packages], cwd=folder, check=True
        )
        yield Versions(Version(folder / "ours"), Version(folder / "release"), folder)
