"""Draws outings from a story: a synthetic dump of any size, the same for the same seed."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import polars as pl

from storyline.demo.stories import EVENING_HOUR, SEASIDE, Story

CIRCLES = 2
STRAY_SHARE = 0.02
UNCAPTIONED_SHARE = 0.1
LEANING = 5.0
MOST_VISITS = 10


@dataclass(frozen=True)
class Dump:
    photos: pl.DataFrame
    """A photo table, one album per outing. `activity` is the planted scene."""

    friendships: pl.DataFrame
    story: Story


def generate(
    photos: int = 1500,
    *,
    users: int | None = None,
    story: Story = SEASIDE,
    photos_per_visit: float = 2.0,
    seed: int = 0,
) -> Dump:
    """Exactly `photos` photos. Ids begin with the seed, so dumps of two seeds share nothing.

    Each friend circle leans toward its own branch at the even scenes, each season at the odd ones.
    """
    random = np.random.default_rng(seed)
    outings = int(photos / (2 * photos_per_visit)) + 1
    users = users or max(1, int(photos / (10 * photos_per_visit)))
    # Successive outings of a user are days apart, so that each is a stream of its own.
    owner = np.arange(outings) % users
    days_apart = int(np.clip(25_000 * users // outings, 2, 47))
    day = random.integers(0, 365, users)[owner] + days_apart * (np.arange(outings) // users)
    is_summer = (day % 365 >= 105) & (day % 365 < 288)
    outing, scene, hour = _visits(story, owner % CIRCLES, is_summer.astype(int), random)

    counts = 1 + random.poisson(photos_per_visit - 1, len(outing))
    visit = np.repeat(np.arange(len(outing)), counts)[:photos]
    within_visit = np.arange(len(visit)) - (counts.cumsum() - counts)[visit]
    hours = hour[visit] + 0.5 * (within_visit + random.random(len(visit))) / counts[visit]
    seconds = day[outing[visit]] * 86400 + (hours * 3600).astype(int)
    places = np.random.default_rng(len(story.scenes)).uniform(0, 0.04, (len(story.scenes), 2))
    positions = places[scene[visit]] + (50.1, -5.6) + random.normal(0, 3e-4, (len(visit), 2))
    table = pl.DataFrame(
        {
            "photo_id": _ids("p", seed, random.permutation(len(visit))),
            "user_id": _ids("u", seed, owner[outing[visit]]),
            "album_id": _ids("a", seed, outing[visit]),
            "taken_at": np.datetime64(datetime(2021, 1, 1), "us")
            + seconds.astype("timedelta64[s]"),
            "title": _captions(story, scene[visit], random),
            "activity": pl.Series([each.name for each in story.scenes]).gather(scene[visit]),
            "lat": positions[:, 0].round(6),
            "lon": positions[:, 1].round(6),
        }
    )
    return Dump(table, _friendships(users, seed, random), story)


def _visits(
    story: Story, circle: np.ndarray, season: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The outing, scene and hour of each visit, in order."""
    index: dict[str | None, int] = {each.name: at for at, each in enumerate(story.scenes)}
    branches = np.full((len(index), max(len(each.branches) for each in story.scenes)), -1)
    for at, each in enumerate(story.scenes):
        branches[at, : len(each.branches)] = [index[name] for name in each.branches]
    evening = np.array([index.get(each.evening_branch, -1) for each in story.scenes])

    outing = np.arange(len(circle))
    scene = random.choice([index[name] for name in story.openings], len(outing))
    hour = random.uniform(8, 16.5, len(outing))
    steps = []
    for _ in range(MOST_VISITS):
        steps.append((outing, scene, hour))
        hour = hour + 0.5 + random.uniform(0.2, 0.8, len(outing))
        favourite = np.where(scene % 2 == 0, circle[outing], season[outing])
        odds = (branches[scene] >= 0) * np.where(
            np.arange(branches.shape[1]) == favourite[:, None], LEANING, 1
        )
        following = branches[scene, (odds / random.exponential(size=odds.shape)).argmax(axis=1)]
        turns = (hour >= EVENING_HOUR) & (evening[scene] >= 0) & (random.random(len(hour)) < 0.8)
        following = np.where(turns, evening[scene], following)
        strays = (following >= 0) & (random.random(len(hour)) < STRAY_SHARE)
        following = np.where(strays, random.integers(0, len(index), len(hour)), following)
        goes_on = (following >= 0) & (hour < 24.5)
        outing, scene, hour = outing[goes_on], following[goes_on], hour[goes_on]
    outing, scene, hour = map(np.concatenate, zip(*steps, strict=True))
    order = np.argsort(outing, kind="stable")
    return outing[order], scene[order], hour[order]


def _captions(story: Story, scene: np.ndarray, random: np.random.Generator) -> pl.Series:
    counts = np.array([len(each.captions) for each in story.scenes])
    phrases = pl.Series([caption for each in story.scenes for caption in each.captions])
    odds = 1 / np.arange(1, len(story.asides) + 1)
    parts = pl.DataFrame(
        {
            "phrase": phrases.gather(
                (counts.cumsum() - counts)[scene] + random.integers(counts[scene])
            ),
            "aside": pl.Series(story.asides).gather(
                random.choice(len(odds), len(scene), p=odds / odds.sum())
            ),
            "file_number": random.integers(1000, 10_000, len(scene)),
            "draw": random.random(len(scene)),
        }
    )
    return parts.select(
        pl.when(pl.col("draw") < UNCAPTIONED_SHARE)
        .then(pl.format("IMG_{}", "file_number"))
        .when(pl.col("draw") < 0.45)
        .then(pl.format("{} {}", "phrase", "aside"))
        .otherwise("phrase")
    ).to_series()


def _friendships(users: int, seed: int, random: np.random.Generator) -> pl.DataFrame:
    """A few friends each, all from the same circle."""
    first = np.repeat(np.arange(users), 3)
    second = CIRCLES * random.integers(0, max(1, users // CIRCLES), len(first)) + first % CIRCLES
    pairs = np.unique(np.sort([first, second], axis=0)[:, first != second], axis=1)
    return pl.DataFrame(
        {"user_a": _ids("u", seed, pairs[0]), "user_b": _ids("u", seed, pairs[1]), "weight": 1.0}
    )


def _ids(prefix: str, seed: int, numbers: np.ndarray) -> pl.Series:
    return f"{prefix}{seed}-" + pl.Series(numbers).cast(pl.String).str.zfill(5)
