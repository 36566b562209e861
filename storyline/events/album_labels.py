"""Gives each photo of each new or changed album its event, by the ILP of section 3."""

import numpy as np
import polars as pl

from storyline.events.model import MISC
from storyline.events.problems import Decoder, Problems, pose
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.overlapping import one_ahead
from storyline.runtime.progress import log, track
from storyline.settings import Settings

BATCH_PHOTOS = 50_000
"""What is decoded at once, in whole albums. It bounds the memory that Python holds."""


def fill(topic: Topic) -> None:
    decoder = Decoder.load(topic)
    if decoder is None:
        raise Skip
    topic.rows("drop_outdated_decodings")
    batches = topic.rows("queue_undecoded_albums", batch_photos=BATCH_PHOTOS)
    posed = one_ahead(
        lambda contents: pose(contents, decoder, topic.settings),
        (topic.frame("batch_contents", batch=n) for (n,) in track(batches, "Decoding albums")),
        topic.database.resources.workers,
    )
    unproved = sum(_decode(topic, decoder, contents, problems) for contents, problems in posed)
    topic.forget_reads_of(["photo_texts"])
    topic.database.execute("DROP TABLE wanted_members")
    if unproved:
        log.warning(
            "%s: the events of %d albums are not proved optimal; album_solutions has their gaps.",
            topic.name,
            unproved,
        )


def _decode(topic: Topic, decoder: Decoder, contents: pl.DataFrame, problems: Problems) -> int:
    """Store the albums' events. Returns how many albums are not proved optimal."""
    labelled, solved = label(topic, decoder, contents, problems, topic.settings)
    albums = labelled.select("album", "album_id", "digest").unique("album", maintain_order=True)
    topic.append("album_decodings", albums.join(solved, on="album").drop("album"))
    stored = topic.database.tables["album_labels"].columns
    topic.append("album_labels", labelled.select(name for name in stored if name != "topic"))
    return int((solved["status"] != "optimal").sum())


def label(
    topic: Topic, decoder: Decoder, contents: pl.DataFrame, problems: Problems, settings: Settings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`contents` with each photo's event_id, score and segment, and each album's solution."""
    with topic.database.registered(
        unit_affinities=problems.affinities, unit_similarities=problems.similarities
    ):
        solved = topic.frame("solve_albums", **settings.model_dump())
    unit_events = solved["labels"].explode().struct.unnest().sort("unit")["event"].to_numpy()
    fitted_id = np.append(unit_events, MISC)[problems.photo_units]
    event = decoder.model.ids.searchsorted(fitted_id)
    labelled = contents.with_columns(
        event_id=decoder.merged_ids[event],
        fitted_id=pl.when(pl.Series(decoder.merged_ids[event] != fitted_id)).then(fitted_id),
        score=problems.photo_scores[np.arange(len(contents)), event].astype(np.float64).round(4),
    )
    return with_segments(labelled), solved.drop("labels").cast({"album": contents["album"].dtype})


def with_segments(labelled: pl.DataFrame) -> pl.DataFrame:
    """Numbers each album's runs of one event_id, from 1."""
    return labelled.with_columns(segment=pl.struct("album", "event_id").rle_id()).with_columns(
        segment=(pl.col("segment") - pl.col("segment").min().over("album") + 1).cast(pl.Int32)
    )
