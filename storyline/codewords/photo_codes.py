"""Gives every photo its codewords under the fitted model, a batch at a time."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl

from storyline.database.sqlfiles import quote
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.overlapping import one_ahead
from storyline.runtime.progress import track
lazy from storyline.codewords.locating import locate
lazy from storyline.codewords.quantising import gaussian_weights, nearest_centres
lazy from storyline.codewords.vectors import vectors
lazy from storyline.features.names.mentions import mentioned_places
lazy from storyline.solvers.kmeans import Matrix

BATCH_SIZES = {
    "unencoded_texts": 50_000,
    "unencoded_positions": 200_000,
    "unencoded_pictures": 50_000,
    "unencoded_mentions": 500_000,
}

Encoder = Callable[[pl.DataFrame], Callable[[], pl.DataFrame]]
"""Reads what a batch needs from the database, and returns the rest of the work.

That gives the batch's codes: its columns, with `codeword_id`, `rank` and `weight`.
"""


def fill(topic: Topic) -> None:
    has_categories, has_centres, has_places, has_merges = map(
        topic.has_rows, ("category_codewords", "codeword_centres", "places", "codeword_merges")
    )
    if not (has_categories or has_centres or has_places):
        raise Skip(
            "no storyline graphs: the photos have no pixels, text or position to tell them "
            "apart. Load them with --codeword COLUMN if a column does."
        )
    topic.rows("drop_outdated_codes")
    if has_centres:
        _encode_by_centres(topic)
    if has_places:
        _encode_by_places(topic)
    if has_categories:
        topic.append_query("photo_codes", "category_codes")
    if has_merges:
        topic.rows("merge_codes")


def _encode_by_centres(topic: Topic) -> None:
    model = topic.frame("codeword_centres").sort("descriptor", "codeword_id")
    for (descriptor,), centres in model.group_by("descriptor", maintain_order=True):
        kind = {"text": "texts", "position": "positions"}.get(descriptor, "pictures")
        _encode(topic, descriptor, f"unencoded_{kind}", _quantiser(topic, descriptor, centres))


def _quantiser(topic: Topic, descriptor: str, model: pl.DataFrame) -> Encoder:
    idle = topic.frame("idle_centres").filter(descriptor=descriptor)
    listed = pl.concat([model["centre"], idle["centre"]])
    centres = listed.explode().to_numpy().reshape(len(listed), -1)

    def read(batch: pl.DataFrame) -> Callable[[], pl.DataFrame]:
        # Equal texts are stored together.
        text = pl.struct("terms", "tag_terms").rle_id() if descriptor == "text" else pl.row_index()
        batch = batch.with_columns(point=text)
        points = vectors(topic, descriptor, batch.filter(pl.col("point").is_first_distinct()))
        return partial(codes_of, batch, points)

    def codes_of(batch: pl.DataFrame, points: Matrix) -> pl.DataFrame:
        nearest, distances = nearest_centres(points, centres, topic.settings.nearest_codewords)
        is_idle = nearest >= len(model)
        distances[is_idle | is_idle[:, :1]] = np.inf
        weights = gaussian_weights(distances, model["spread"][0])
        nearest, weights = (each[batch["point"].to_numpy()] for each in (nearest, weights))
        rows, ranks = np.nonzero(weights)
        return batch.select("row_index", "photo_id", "digest")[rows].with_columns(
            codeword_id=model["codeword_id"].to_numpy()[nearest[rows, ranks]],
            rank=np.cumsum(weights > 0, axis=1)[rows, ranks],
            weight=weights[rows, ranks],
        )

    return read


def _encode_by_places(topic: Topic) -> None:
    own = topic.frame("places").filter("is_own").sort("label")
    spots, phrases = topic.frame("place_spots").sort("lat", "lon"), topic.frame("place_phrases")

    def by_position(batch: pl.DataFrame) -> Callable[[], pl.DataFrame]:
        def located() -> pl.DataFrame:
            ids = locate(batch, own, spots, topic.database.resources.workers)
            return batch.with_columns(codeword_id=ids, rank=1, weight=1).filter(ids >= 0)

        return located

    def by_words(batch: pl.DataFrame) -> Callable[[], pl.DataFrame]:
        named = mentioned_places(topic, batch["photo_id"], phrases)
        return lambda: batch.join(named, on="photo_id").with_columns(rank=1, weight=1)

    _encode(topic, "position", "unencoded_positions", by_position)
    if len(phrases):
        _encode(topic, "position", "unencoded_mentions", by_words)


def _encode(topic: Topic, descriptor: str, query: str, encoder: Encoder) -> None:
    """Store the codes of the photos that `query` lists, and which of them get none."""
    count = topic.materialise(query, descriptor=descriptor)
    size, named = BATCH_SIZES[query], pl.lit(descriptor).alias("descriptor")
    batches = (
        topic.database.fetch(
            f"FROM {quote(query)} WHERE row_index BETWEEN {start} AND {start + size - 1}",
            lambda result: result.pl(),
        )
        for start in track(range(0, count, size), f"Encoding {descriptor}")
    )
    jobs = ((batch, encoder(batch)) for batch in batches)
    for (batch, _), codes in one_ahead(
        lambda job: job[1](), jobs, topic.database.resources.workers
    ):
        codeless = batch.join(codes, on="row_index", how="anti")
        topic.append(
            "photo_codes",
            codes.select("photo_id", "digest", "codeword_id", "rank", "weight", named),
        )
        topic.append("codeless_photos", codeless.select("photo_id", "digest", named))
