"""The one way in which places, codewords and events get their names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np
import polars as pl

from storyline.features.names.evidence import gather
from storyline.features.names.mentions import clear_phrases
from storyline.features.names.places import name_places
from storyline.features.names.register import Register
from storyline.features.names.subjects import name_subjects
from storyline.pipeline.topic import Topic

Kind = Literal["place", "text", "picture", "event"]


def name_found_places(
    topic: Topic, members: pl.DataFrame, centres: np.ndarray, taken: Iterable[str]
) -> tuple[list[str], pl.DataFrame]:
    """The names of the places at `centres`, and the `clear_phrases` of all places.

    Clusters beyond the centres are the analyst's own places, whose names are `taken`.
    """
    evidence = gather(topic, members, is_place=True)
    names = Register(taken)
    name_places(evidence, centres, names)
    return _listed(names, "place", len(centres)), clear_phrases(evidence)


def name_clusters(
    topic: Topic,
    members: pl.DataFrame,
    kind: Kind,
    clusters: int,
    centres: np.ndarray | None = None,
    taken: Iterable[str] = (),
) -> list[str]:
    """A distinct name for each cluster from 0 to `clusters` - 1, and none of those `taken`.

    `members` has `photo_id` and `cluster`, which is -1 or NULL for the topic's other photos.
    Places need their `centres`, as rows of latitude and longitude.
    """
    if not clusters:
        return []
    names = Register(taken)
    evidence = gather(topic, members, is_place=kind == "place")
    if centres is not None and kind == "place":
        name_places(evidence, centres, names)
    else:
        if kind == "picture":
            # One photo's caption says little about what its look-alikes show.
            evidence = replace(evidence, least_users=2)
        name_subjects(topic, evidence, names, clusters)
    return _listed(names, kind, clusters)


def _listed(names: Register, kind: Kind, clusters: int) -> list[str]:
    for cluster in range(clusters):
        number = 1
        while not names.has(cluster):
            names.give(cluster, f"unnamed {kind} {number}")
            number += 1
    return [names[cluster] for cluster in range(clusters)]
