"""How the time grows with photos and users."""

from dataclasses import replace

from benchmarks.corpus import load_and_build
from benchmarks.measure import Measurement
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story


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
    return [base, *compared]
