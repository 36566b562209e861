"""Fits the places: the analyst's own, and the crowd's for the rest."""

import numpy as np
import polars as pl

from storyline.codewords.carrying import carried_ids
from storyline.codewords.crowd_places import SAMPLE, CrowdPlaces, crowd_places
from storyline.codewords.locating import locate, points_of
from storyline.codewords.town_pins import town_pins
from storyline.features.names.naming import name_found_places
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log
from storyline.solvers.places.globe import search_tree

USUAL_RADIUS = 100.0
"""Metres around a listed point that has no radius."""

FARTHEST_LISTED = 100_000.0
"""A listed place that is farther from every photo belongs to another topic."""


def fill(topic: Topic) -> None:
    listed = topic.frame("listed_places")
    if not dict(topic.rows("place_evidence"))["position"]:
        raise Skip(
            "your list of places is not used. It needs photos with positions, `position` among "
            "the descriptors, and place_method=crowd."
            if len(listed)
            else ""
        )
    sample = located_sample(topic)
    is_bounded = pl.any_horizontal(pl.col("radius", "outline").is_not_null())
    crowd = crowd_places(topic, sample, listed.filter(is_bounded))

    # The listed places are numbered after the crowd's until all get their ids.
    first = crowd.peaks["codeword_id"].to_numpy().max(initial=-1) + 1
    own = listed.with_columns(codeword_id=first + np.arange(len(listed)))
    spots = _hand_over(crowd, own.filter(~is_bounded), sample)
    own = own.with_columns(radius=pl.when(is_bounded).then("radius").otherwise(USUAL_RADIUS))
    numbers = locate(sample, own, spots)
    is_used = pl.col("codeword_id").is_in(np.unique(numbers))
    own = own.filter(is_used | _is_near(own, sample))
    places = pl.concat([crowd.peaks.filter(is_used), own], how="diagonal_relaxed")
    if left_out := len(listed) - len(own):
        log.info(
            "%s: %d of your places are far from every photo, and left out.", topic.name, left_out
        )
    places = places.sort("codeword_id").with_columns(is_own=pl.col("label").is_not_null())
    clusters = np.where(numbers < 0, -1, np.searchsorted(places["codeword_id"], numbers))
    _store(topic, places, spots.filter(is_used), sample.with_columns(cluster=clusters))


def located_sample(topic: Topic) -> pl.DataFrame:
    """The sampled photos that are not on a town's pin. Stores those pins."""
    pins = town_pins(topic.frame("shared_points", **SAMPLE))
    topic.replace("town_pins", pins)
    topic.forget_reads_of(["town_pins"])
    topic.materialise("place_sample", **SAMPLE)
    sample = topic.database.fetch("FROM place_sample ORDER BY sample_row", lambda rows: rows.pl())
    return sample.join(pins, on=["lat", "lon"], how="anti", maintain_order="left")


def _hand_over(crowd: CrowdPlaces, points: pl.DataFrame, sample: pl.DataFrame) -> pl.DataFrame:
    """The spots, where a listed point without a radius has taken the place that it stands amid."""
    if points.is_empty():
        return crowd.spots
    nothing = points.clear()
    axes = pl.col("x", "y", "z")

    def located(positions: pl.DataFrame) -> pl.DataFrame:
        in_space = pl.DataFrame(points_of(positions), schema=["x", "y", "z"], orient="row")
        return in_space.with_columns(place=locate(positions, nothing, crowd.spots))

    middles = (
        pl.concat([located(sample), sample.select("user_id")], how="horizontal")
        .group_by("place", "user_id", maintain_order=True)
        .agg(axes.first())
        .group_by("place")
        .agg(
            axes.median().name.prefix("middle_"),
            spread=pl.sum_horizontal((axes - axes.median()) ** 2).sqrt().quantile(0.75),
        )
    )
    offset = pl.sum_horizontal((pl.col(axis) - pl.col(f"middle_{axis}")) ** 2 for axis in "xyz")
    takers = (
        located(points)
        .with_columns(taker=points["codeword_id"])
        .join(middles, on="place")
        .filter(offset.sqrt() <= pl.max_horizontal("spread", USUAL_RADIUS))
        .sort(offset, "taker")
        .unique("place", keep="first")
    )
    return crowd.spots.with_columns(pl.col("codeword_id").replace(takers["place"], takers["taker"]))


def _is_near(own: pl.DataFrame, sample: pl.DataFrame) -> pl.Series:
    return pl.Series(search_tree(points_of(sample)).query(points_of(own))[0] <= FARTHEST_LISTED)


def _store(topic: Topic, places: pl.DataFrame, spots: pl.DataFrame, members: pl.DataFrame) -> None:
    """`cluster` is a member's row of `places`, where the crowd's come first."""
    own_names = places["label"].drop_nulls().to_list()
    found = places.filter(~pl.col("is_own"))
    centres = found.select("lat", "lon").to_numpy()
    names, phrases = name_found_places(topic, members, centres, taken=own_names)
    ids = carried_ids(topic, "position", members, len(places))
    topic.replace(
        "places", places.with_columns(codeword_id=ids, label=pl.Series([*names, *own_names]))
    )
    renumbered = pl.col("codeword_id").replace_strict(places["codeword_id"], ids)
    topic.replace("place_spots", spots.with_columns(renumbered))
    topic.replace("place_phrases", phrases.select("phrase", codeword_id=ids[phrases["cluster"]]))
