"""Gives every photo its nearest codewords under the fitted model."""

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
    if not model.is_empty():
        described = topic.frame("unencoded_photos")
        for (descriptor,), centres in model.group_by("descriptor", maintain_order=True):
            _encode(topic, descriptor, centres, described.filter(descriptor=descriptor))
    elif topic.frame("category_codewords").is_empty():
        raise Skip(
            "no storyline graphs: the photos have no pixels, text or position to tell them apart. "
            "Load them with --codeword COLUMN if a column does."
        )


def _encode(topic: Topic, descriptor: str, model: pl.DataFrame, photos: pl.DataFrame) -> None:
    from storyline.codewords.quantising import gaussian_weights, nearest_centres
    from storyline.codewords.vectors import vectors

    centres = model["centre"].explode().to_numpy().reshape(len(model), -1)
    with progress_bar(f"Encoding {descriptor}", len(photos)) as advance:
        for batch in photos.iter_slices(BATCH_SIZE):
            points = vectors(topic, descriptor, batch["photo_id"])
            nearest, distances = nearest_centres(points, centres, topic.settings.nearest_codewords)
            weights = gaussian_weights(distances, model["spread"][0])
            rows, ranks = np.nonzero(weights)
            codes = batch[rows].with_columns(
                codeword_id=model["codeword_id"].to_numpy()[nearest[rows, ranks]],
                rank=ranks + 1,
                weight=weights[rows, ranks],
            )
            topic.append("photo_codes", codes)
            advance(len(batch))
