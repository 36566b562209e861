"""Small photo tables, written as walks."""

from datetime import datetime, timedelta

import polars as pl


def outings(*walks, pause=20, days=1000):
    """Each walk is (user, hour, places), on its own day, with a photo every `pause` minutes."""
    rows = [
        (
            f"{user}-{hour}-{day}-{step:03}",
            user,
            datetime(2004, 1, 1)
            + timedelta(days=2 * (day % days), hours=hour, minutes=pause * step),
            place,
        )
        for day, (user, hour, places) in enumerate(walks)
        for step, place in enumerate(places)
    ]
    return pl.DataFrame(rows, schema=["photo_id", "user_id", "taken_at", "place"], orient="row")


def crowd(size, hour, places, name="u"):
    return [(f"{name}{number}", hour, places) for number in range(size)]


def build(database, photos, topic="walks", **settings):
    database.load(photos, topic=topic, codeword="place")
    database.build(topic, settings=settings)


def moves(database, where="TRUE", relation="storyline_edges"):
    query = f"SELECT source, target FROM {relation} WHERE source != target AND {where}"
    return set(database.sql(query).iter_rows())
