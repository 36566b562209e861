"""Four small synthetic topics of one town, which share some photos."""

import polars as pl

from storyline.demo.town import generate_town

FEWEST_TOPICS = "storyline.pipeline.side_by_side.FEWEST_TOPICS"
GROUP_TOPICS = "storyline.pipeline.side_by_side.GROUP_TOPICS"


def small_topics(first=0, photos=150):
    town = generate_town().drop("sight").sort("datetaken", "id")
    return pl.concat(
        town.slice(500 + 120 * number + first, photos).with_columns(topic=pl.lit(f"part {number}"))
        for number in range(4)
    )
