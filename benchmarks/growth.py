"""How the time grows with photos and users, and what a build costs once there is a model."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import captioned, load_and_build
from benchmarks.measure import Measurement, command
from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story


def rebuilds() -> list[Measurement]:
    photos = captioned(247_450, 1)
    with TemporaryDirectory() as folder, connect(Path(folder, "topic.duckdb")) as database:
        database.load(photos[:245_000])
        first, _ = command("build", database.path)
        database.load(photos[245_000:])
        second, _ = command("build", database.path)
        idle, _ = command("build", database.path)
    return [
        Measurement(
            "build after adding 1% to 245,000 captioned photos", second, "first build", first
        ),
        Measurement("build with nothing stale", idle),
    ]


def sized(photos: int, users: int) -> Measurement:
    table = generate(photos, users=users, story=invented_story(40), photos_per_visit=4.35).photos
    return load_and_build(f"{photos:,} photos by {users:,} users", table.drop("activity"))


def run() -> list[Measurement]:
    sized(2000, 20)
    base = sized(50_000, 100)
    larger = [sized(500_000, 100), sized(500_000, 1000)]
    compared = [
        replace(each, note=f"{each.seconds / base.seconds:.1f} times the first; {each.note}")
        for each in larger
    ]
    return [*rebuilds(), base, *compared]
