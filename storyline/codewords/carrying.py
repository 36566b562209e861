"""Ids for a descriptor's new codewords."""

import numpy as np
import polars as pl

from storyline.pipeline.identities import carry_ids, fresh_ids
from storyline.pipeline.topic import Topic


def carried_ids(topic: Topic, descriptor: str, members: pl.DataFrame, clusters: int) -> np.ndarray:
    """`members` has `photo_id` and `cluster`, in the order of the ids."""
    if not topic.has_rows("photo_codes"):
        return fresh_ids(topic, "codeword", clusters)
    with topic.database.registered(sampled_photos=members):
        former = topic.frame("former_codewords", descriptor=descriptor)["codeword_id"]
    return carry_ids(topic, "codeword", clusters, members["cluster"].to_numpy(), former.to_numpy())
