"""Gives each photo of each new or changed album its event, by the ILP of section 3."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from storyline.events.contents import contents_of
from storyline.events.model import LEAST_AFFINITY, MISC, Affinities, EventModel
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log, track
from storyline.settings import Settings

BATCH_PHOTOS = 100_000
MOST_UNITS = 10_000
"""Of one album. Beyond it neighbouring units are merged, to stay within the solver's limit."""

NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Problems:
    """The ILPs of a batch of albums. Units are numbered through the batch."""

    affinities: pl.DataFrame
    similarities: pl.DataFrame
    photo_units: np.ndarray
    """-1 for a photo whose unit tells nothing; it is miscellaneous, and no part of the ILP."""

    photo_scores: np.ndarray


def fill(topic: Topic) -> None:
    model = EventModel.load(topic)
    if model is None:
        raise Skip
    topic.rows("drop_outdated_decodings")
    batches = topic.frame("undecoded_members", batch_photos=BATCH_PHOTOS).partition_by("batch")
    unproved = sum(_decode(topic, model, members) for members in track(batches, "Decoding albums"))
    if unproved:
        log.warning(
            "%s: the events of %d albums are not proved optimal; album_solutions has their gaps.",
            topic.name,
            unproved,
        )


def _decode(topic: Topic, model: EventModel, members: pl.DataFrame) -> int:
    """Store the albums' events. Returns how many albums are not proved optimal."""
    labelled, solved = label(topic, model, contents_of(topic, members), topic.settings)
    albums = labelled.select("album", "album_id", "digest").unique("album", maintain_order=True)
    topic.append("album_decodings", albums.join(solved, on="album").drop("album"))
    stored = topic.database.tables["album_labels"].columns
    topic.append("album_labels", labelled.select(name for name in stored if name in labelled))
    return int((solved["status"] != "optimal").sum())


def label(
    topic: Topic, model: EventModel, contents: pl.DataFrame, settings: Settings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`contents` with each photo's event_id, score and segment, and each album's solution."""
    problems = pose(contents, model, settings)
    with topic.database.registered(
        unit_affinities=problems.affinities, unit_similarities=problems.similarities
    ):
        solved = topic.frame("solve_albums", **settings.model_dump())
    unit_events = solved["labels"].explode().struct.unnest().sort("unit")["event"].to_numpy()
    event_id = np.append(unit_events, MISC)[problems.photo_units]
    score = problems.photo_scores[np.arange(len(contents)), model.ids.searchsorted(event_id)]
    labelled = contents.with_columns(event_id=event_id, score=score.astype(np.float64).round(4))
    return with_segments(labelled), solved.drop("labels")


def with_segments(labelled: pl.DataFrame) -> pl.DataFrame:
    """Numbers each album's runs of one event_id, from 1."""
    return labelled.with_columns(segment=pl.struct("album", "event_id").rle_id()).with_columns(
        segment=(pl.col("segment") - pl.col("segment").min().over("album") + 1).cast(pl.Int32)
    )


def pose(contents: pl.DataFrame, model: EventModel, settings: Settings) -> Problems:
    """The units' scores for eq. 3 and 4, and which of them take part in eq. 5."""
    photos = model.affinities(contents)
    firsts = _unit_starts(contents)
    sizes = np.diff(firsts, append=len(contents))
    album = contents["album"].to_numpy()[firsts]
    has_picture = np.asarray(photos.pictures.any(axis=1, keepdims=True), np.float32)
    pictured = _per_unit(np.add, has_picture, firsts)
    caption = _per_unit(np.maximum, photos.caption, firsts)
    picture = _per_unit(np.add, photos.picture, firsts) / np.maximum(pictured, 1)
    scores = settings.caption_weight * caption + settings.picture_weight * picture
    is_ordered = contents["is_ordered"].to_numpy()[firsts]

    is_temporal = (scores > LEAST_AFFINITY) & is_ordered[:, None]
    if settings.event_method == "paper":
        is_temporal &= (caption > LEAST_AFFINITY) | ~caption.any(axis=1, keepdims=True)
        is_temporal &= (picture > LEAST_AFFINITY) | (pictured == 0)
    if settings.temporal_candidates < scores.shape[1]:
        is_temporal &= _is_among_best(scores, settings.temporal_candidates)
    is_temporal[:, MISC] = False

    # Without the units that tell nothing, the events on either side of them are neighbours.
    tells = scores.max(axis=1) > 0
    is_first = np.diff(album, prepend=-1) != 0
    is_kept = tells | (is_first & ~np.logical_or.reduceat(tells, np.flatnonzero(is_first))[album])
    kept = np.flatnonzero(is_kept)
    scores = scores[kept].astype(np.float64).round(4)
    scores[:, MISC] = np.maximum(scores[:, MISC], LEAST_AFFINITY)
    unit, event = np.nonzero(scores > NEGLIGIBLE)
    affinities = {
        "album": album[kept][unit],
        "unit": unit,
        "event_id": model.ids[event],
        "score": scores[unit, event],
        "is_temporal": is_temporal[kept[unit], event],
    }

    this, following = kept[:-1], kept[1:]
    lasts = firsts + sizes - 1
    similarity = _similarities(photos, lasts[this], firsts[following], settings)
    linked = (album[this] == album[following]) & is_ordered[this] & is_ordered[following]
    unit = np.flatnonzero(linked & (similarity > 0))
    return Problems(
        pl.DataFrame(affinities),
        pl.DataFrame({"album": album[this][unit], "unit": unit, "score": similarity[unit]}),
        np.repeat(np.where(is_kept, is_kept.cumsum() - 1, -1), sizes),
        settings.caption_weight * photos.caption + settings.picture_weight * photos.picture,
    )


def _unit_starts(contents: pl.DataFrame) -> np.ndarray:
    merged = (pl.col("unit") - 1) // (pl.col("unit").max().over("album") // MOST_UNITS + 1)
    starts = (merged.diff() != 0) | (pl.col("album").diff() != 0)
    return np.flatnonzero(contents.select(starts.fill_null(True)).to_series().to_numpy())


def _per_unit(combine: np.ufunc, values: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """As `combine.reduceat`, which is slow where most units have one photo."""
    sizes = np.diff(firsts, append=len(values))
    combined, several = values[firsts], sizes > 1
    starts = np.cumsum(sizes[several]) - sizes[several]
    combined[several] = combine.reduceat(values[np.repeat(several, sizes)], starts)
    return combined


def _is_among_best(scores: np.ndarray, count: int) -> np.ndarray:
    """Ties go to the lower id."""
    left, is_best = scores.copy(), np.zeros(scores.shape, bool)
    for _ in range(count):
        best = np.arange(len(left)), left.argmax(axis=1)
        is_best[best], left[best] = True, -1
    return is_best


def _similarities(
    photos: Affinities, a: np.ndarray, b: np.ndarray, settings: Settings
) -> np.ndarray:
    """The weighted cosines of the photos `a` and `b`, clipped at zero."""
    if photos.sentences.size:
        captions = np.einsum("ij,ij->i", photos.sentences[a], photos.sentences[b])
    else:
        captions = (photos.captions[a] * photos.captions[b]).sum(axis=1)
    pictures = np.einsum("ij,ij->i", photos.pictures[a], photos.pictures[b])
    weighted = settings.caption_similarity_weight * np.maximum(captions, 0)
    weighted += settings.picture_similarity_weight * np.maximum(pictures, 0)
    return weighted.astype(np.float64).round(4)
