"""Small collections of drawn pictures."""

from datetime import datetime, timedelta

import polars as pl

from storyline.demo.pictures import draw

CHAIN = ("station", "beach", "market", "fireworks")


def outings(folder, users=range(4), scenes=CHAIN, name="photos.csv"):
    """Writes a photo table in which each user takes two pictures of each scene, an hour apart."""
    rows = []
    for user in users:
        for place, scene in enumerate(scenes):
            for shot in range(2):
                photo_id = f"{scene}-{user}-{shot}"
                (folder / f"{photo_id}.jpg").write_bytes(draw(scene, 2 * user + shot))
                time = datetime(2021, 6, 1 + user, 10 + place) + timedelta(minutes=5 * shot)
                rows.append((photo_id, f"u{user}", str(time), f"{photo_id}.jpg"))
    columns = ["photo_id", "user_id", "taken_at", "image_path"]
    pl.DataFrame(rows, schema=columns, orient="row").write_csv(folder / name)
    return folder / name


def class_folders(folder, scenes=CHAIN, each=4):
    for scene in scenes:
        (folder / scene).mkdir(parents=True)
        for seed in range(each):
            (folder / scene / f"{seed}.jpg").write_bytes(draw(scene, 1000 + seed))
    return folder


def count(database, relation):
    return database.sql(f"SELECT count(*) FROM {relation}").item()
