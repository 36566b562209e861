"""Small photo tables, written as text."""

from datetime import datetime, timedelta

import polars as pl


def walks(*outings, minutes_apart=10, hour=10):
    """Each outing is "user: place place ...", on a day of its own. A dot is a gap."""
    rows = []
    for day, outing in enumerate(outings):
        user, places = outing.split(": ")
        start = datetime(2020, 1, 1, hour) + timedelta(days=day)
        for step, place in enumerate(places.split()):
            taken_at = start + timedelta(minutes=minutes_apart * step)
            rows.append((f"{user}-{day}-{step}", user, taken_at, None if place == "." else place))
    schema = {"photo_id": str, "user_id": str, "taken_at": datetime, "place": str}
    return pl.DataFrame(rows, schema=schema, orient="row")


def built(database, photos, **settings):
    database.load(photos, topic="town", codeword="place")
    database.build(settings=settings)
    return database
