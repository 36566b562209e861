"""How the time grows with photos and users, and what a build costs once there is a model."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import captioned, load_and_build
from benchmarks.measure import Measurement, command, timed
from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story


def in_python(path: Path) -> float:
    with connect(path) as database:
        return timed(database.build)[0]


def on_the_command_line(path: Path) -> float:
    return command("build", path)[0]


def rebuilds() -> list[Measurement]:
    """The best of three runs each."""
    photos, measurements = captioned(247_450, 1), []
    for interface, build in (("command line", on_the_command_line), ("Python", in_python)):
        times = []
        for _ in range(3):
            with TemporaryDirectory() as folder, connect(Path(folder, "topic.duckdb")) as database:
                database.load(photos[:245_000])
                first = build(database.path)
                database.load(photos[245_000:])
                times.append((first, build(database.path), build(database.path)))
        first, second, idle = map(min, zip(*times, strict=True))
        job = f"build after adding 1% to 245,000 captioned photos, {interface}"
        measurements.append(Measurement(job, second, "first build", first))
        measurements.append(Measurement(f"build with nothing stale, {interface}", idle))
    return measurements


def sized(photos: int, users: int) -> Measurement:
    table = generate(photos, users=users, story=invented_story(40), photos_per_visit=4.35).photos
    return load_and_build(f"{photos:,} photos by {users:,} users", table.drop("activity"))


def run() -> list[Measurement]:
    sized(2000, 20)
    base = sized(100_000, 200)
    larger = [sized(1_000_000, 200), sized(100_000, 2000), sized(1_000_000, 2000)]
    compared = [
        replace(each, note=f"{each.seconds / base.seconds:.1f} times the first; {each.note}")
        for each in larger
    ]
    return [*rebuilds(), base, *compared]
