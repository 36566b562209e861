"""Small synthetic albums with known events, and a way to build only what a test reads."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from storyline.demo.pictures import draw
from storyline.loaders import LoadOptions, load_sources
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit

START = datetime(2021, 6, 5, 9)
WEDDING = {
    "aisle": ["Walking down the aisle", "The aisle"],
    "vows": ["Exchanging vows", "The vows"],
    "toast": ["A toast", "The toast with champagne"],
    "cake": ["Cutting the cake", "The cake"],
    "dance": ["First dance", "Dancing"],
}
SIGHTS = {
    word: [word]
    for word in "castle market bridge museum tower harbour garden church palace beach".split()  # noqa: SIM905
}
MOMENTS = ["aisle", "vows", "kiss", "cake", "dance"]
_SMALL_TALK = """
    rain uncle garden shoes music sun chair lake hotel cousin napkin violin window taxi lamp river
    mirror ribbon balcony pillow curtain meadow bicycle lantern fountain piano carpet orchard
""".split()  # noqa: SIM905


def albums(count, events=WEDDING, *, shuffled=False, most_events=99, prefix="a", seed=0):
    """One album per user, with one or two photos of each event. `truth` is the event."""
    random, names, rows = np.random.default_rng(seed), list(events), []
    for number in range(count):
        drawn = random.permutation(len(names))[:most_events]
        story = np.repeat(drawn if shuffled else np.sort(drawn), random.integers(1, 3, len(drawn)))
        rows += [
            {
                "photo_id": f"{prefix}{random.integers(10**12)}",
                "user_id": f"{prefix}-user{number}",
                "album_id": f"{prefix}{number}",
                "taken_at": START + timedelta(days=number, minutes=10 * position),
                "title": str(random.choice(events[names[event]])),
                "truth": names[event],
            }
            for position, event in enumerate(story)
        ]
    return pl.DataFrame(rows)


def stories(count):
    """Free sentences in no order. Most name the couple, and one in three a moment: its `truth`."""
    photos, random = albums(count, shuffled=True), np.random.default_rng(0)
    truth = random.choice([*MOMENTS, ""], len(photos), p=[0.07, 0.07, 0.02, 0.07, 0.1, 0.67])
    company = {"aisle": "walk", "vows": "say", "kiss": "first", "cake": "cut", "dance": "first"}
    titles = [
        " ".join(
            [
                random.choice(["The bride and groom", "The bride", "We"], p=[0.5, 0.2, 0.3]),
                *random.choice(_SMALL_TALK, 1 if moment else 2),
                f"{company[moment]} {moment}" if moment else "",
            ]
        )
        for moment in truth
    ]
    return photos.with_columns(title=pl.Series(titles), truth=truth)


def with_pictures(photos, folder):
    """Writes a table in which each photo is a drawing of its `truth`."""
    for seed, (photo_id, scene) in enumerate(photos.select("photo_id", "truth").rows()):
        (folder / f"{photo_id}.jpg").write_bytes(draw(scene, seed))
    photos.with_columns(image_path=pl.col("photo_id") + ".jpg").write_csv(folder / "photos.csv")
    return folder / "photos.csv"


def load(database, source):
    load_sources(database, [source], LoadOptions(topic="t"))


def built(database, source, *relations, **settings):
    """Loads `source`, and returns the rows of each relation."""
    if source is not None:
        load(database, source)
    with Topic(database, "t", settings) as topic:
        fit(topic, *relations)
        frames = [topic.frame(name) for name in relations]
    return frames[0] if len(frames) == 1 else frames


def agreement(labelled, photos):
    both = labelled.join(photos, on="photo_id")
    return adjusted_rand_score(both["truth"], both["event_id"])
