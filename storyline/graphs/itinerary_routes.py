"""Chooses each descriptor's itineraries on a sample. SQL then counts their followers in full."""

import polars as pl

from storyline.pipeline.topic import Topic
from storyline.solvers.routes import Visits, covering_routes

FEWEST_FOLLOWERS = 3


def fill(topic: Topic) -> None:
    fewest = max(FEWEST_FOLLOWERS, topic.settings.edge_users)
    columns = ("person", "stream_id", "codeword_id", "clock")
    rows = [
        (descriptor, route)
        for (descriptor,), own in topic.frame("itinerary_sample").group_by(
            "descriptor", maintain_order=True
        )
        for route in covering_routes(Visits(*(own[name].to_numpy() for name in columns)), fewest)
    ]
    schema = pl.Schema({"descriptor": pl.String(), "stop_ids": pl.List(pl.Int32)})
    routes = pl.DataFrame(rows, schema, orient="row")
    topic.append("itinerary_routes", routes.with_row_index("itinerary_id", offset=1))
