"""Chooses the one descriptor that a topic's story is told in."""

import polars as pl

from storyline.errors import unknown
from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    ranked = topic.frame("codeword_profiles")["descriptor"].unique().to_list()
    if len(ranked) > 1:
        ranked = [name for (name,) in topic.rows("ranked_descriptors")]
    wanted = topic.settings.main_descriptor
    if not ranked:
        return
    if wanted and wanted not in ranked:
        raise unknown("main_descriptor", wanted, ranked)
    topic.append("main_descriptors", pl.DataFrame({"descriptor": [wanted or ranked[0]]}))
