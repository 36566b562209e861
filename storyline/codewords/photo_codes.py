"""Gives every photo its codewords under the fitted model."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import progress_bar

BATCH_SIZE = 250_000


def fill(topic: Topic) -> None:
    topic.rows("drop_outdated_codes")
    topic.append_query("photo_codes", "category_codes")
    model = topic.frame("codeword_centres").sort("descriptor", "codeword_id")
    places = topic.frame("places").sort("label")
    if model.is_empty() and places.is_empty():
        if topic.frame("category_codewords").is_empty():
            raise Skip(
                "no storyline graphs: the photos have no pixels, text or position to tell them "
                "apart. Load them with --codeword COLUMN if a column does."
            )
    else:
        described = topic.frame("unencoded_photos")
        for (descriptor,), centres in model.group_by("descriptor", maintain_order=True):
            _encode(topic, descriptor, centres, described.filter(descriptor=descriptor))
        if len(places):
            _place_by_position(topic, places, described.filter(descriptor="position"))
            _place_by_words(topic)
    topic.rows("merge_codes")


def _batches(descriptor: str, photos: pl.DataFrame) -> Iterator[pl.DataFrame]:
    with progress_bar(f"Encoding {descriptor}", len(photos)) as advance:
        for batch in photos.iter_slices(BATCH_SIZE):
            yield batch
            advance(len(batch))


def _encode(topic: Topic, descriptor: str, model: pl.DataFrame, photos: pl.DataFrame) -> None:
    from storyline.codewords.quantising import gaussian_weights, nearest_centres
    from storyline.codewords.vectors import vectors

    idle = topic.frame("idle_centres").filter(descriptor=descriptor)
    listed = pl.concat([model["centre"], idle["centre"]])
    centres = listed.explode().to_numpy().reshape(len(listed), -1)
    for batch in _batches(descriptor, photos):
        points = vectors(topic, descriptor, batch["photo_id"])
        nearest, distances = nearest_centres(points, centres, topic.settings.nearest_codewords)
        is_idle = nearest >= len(model)
        distances[is_idle | is_idle[:, :1]] = np.inf
        weights = gaussian_weights(distances, model["spread"][0])
        rows, ranks = np.nonzero(weights)
        codes = batch[rows].with_columns(
            codeword_id=model["codeword_id"].to_numpy()[nearest[rows, ranks]],
            rank=np.cumsum(weights > 0, axis=1)[rows, ranks],
            weight=weights[rows, ranks],
        )
        topic.append("photo_codes", codes)


def _place_by_position(topic: Topic, places: pl.DataFrame, photos: pl.DataFrame) -> None:
    from storyline.codewords.locating import locate
    from storyline.codewords.vectors import positions

    spots, pins = topic.frame("place_spots").sort("lat", "lon"), topic.frame("town_pins")
    for batch in _batches("position", photos):
        located = batch.hstack(positions(topic, batch["photo_id"]))
        located = located.join(pins, on=["lat", "lon"], how="anti")
        ids = locate(located, places.filter("is_own"), spots)
        _store_places(topic, located.select("photo_id", "digest", codeword_id=ids).filter(ids >= 0))


def _place_by_words(topic: Topic) -> None:
    """These codes have no digest, so each build makes them again."""
    phrases = topic.frame("place_phrases")
    for batch in _batches("position", topic.frame("unlocated_photos")) if len(phrases) else ():
        from storyline.features.names.mentions import mentioned_places

        _store_places(topic, mentioned_places(topic, batch["photo_id"], phrases))


def _store_places(topic: Topic, codes: pl.DataFrame) -> None:
    topic.append("photo_codes", codes.with_columns(descriptor=pl.lit("position"), rank=1, weight=1))
