"""Chooses each descriptor's itineraries on a sample. SQL then counts their followers in full."""

from itertools import chain

import polars as pl

from storyline.pipeline.topic import Topic
from storyline.runtime.overlapping import two_at_once
from storyline.solvers.routes import Visits, covering_routes

FEWEST_FOLLOWERS = 3
_VISIT_COLUMNS = ["person", "stream_id", "codeword_id", "clock"]


def fill(topic: Topic) -> None:
    fewest = max(FEWEST_FOLLOWERS, topic.settings.edge_users)
    samples = topic.frame("itinerary_sample").partition_by("descriptor")

    def routes_of(sample: pl.DataFrame) -> list[tuple[str, list[int]]]:
        visits = Visits(*(each.to_numpy() for each in sample[_VISIT_COLUMNS]))
        return [(sample["descriptor"][0], route) for route in covering_routes(visits, fewest)]

    rows = [*chain(*two_at_once(routes_of, samples, topic.database.resources.workers))]
    schema = pl.Schema({"descriptor": pl.String(), "stop_ids": pl.List(pl.Int32)})
    routes = pl.DataFrame(rows, schema, orient="row")
    topic.append("itinerary_routes", routes.with_row_index("itinerary_id", offset=1))
