"""States the ILPs of section 3 for a batch of albums."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from storyline.events.model import LEAST_AFFINITY, MISC, Affinities, EventModel
from storyline.pipeline.topic import Topic
from storyline.settings import Settings

MOST_UNITS = 10_000
"""Of one album. Beyond it neighbouring units are merged, to stay within the solver's limit."""

NEGLIGIBLE = 0.01
RIVAL = 0.3
"""Order only decides between events that content leaves in doubt: from this share of the best."""

LONG_PAUSE = 20
"""In usual gaps between units. Over such a pause the cost of a change falls to 1/e."""


@dataclass(frozen=True)
class Decoder:
    """A model with what decoding adds to it. Arrays are in the order of the model's `ids`."""

    model: EventModel
    merged_ids: np.ndarray
    has_order: np.ndarray
    change_cost: float
    usual_seconds: float

    @classmethod
    def load(cls, topic: Topic) -> Self | None:
        model = EventModel.load(topic)
        if model is None:
            return None
        merged_ids, has_order = topic.frame("decodable_events")
        [(cost, seconds)] = topic.frame("event_pace").rows() or [(0.0, 1.0)]
        return cls(model, merged_ids.to_numpy(), has_order.to_numpy(), cost, seconds)


@dataclass(frozen=True)
class Problems:
    """The ILPs of a batch of albums. Units are numbered through the batch."""

    affinities: pl.DataFrame
    similarities: pl.DataFrame
    photo_units: np.ndarray
    """-1 for a photo whose unit tells nothing; it is miscellaneous, and no part of the ILP."""

    photo_scores: np.ndarray


def pose(contents: pl.DataFrame, decoder: Decoder, settings: Settings) -> Problems:
    """The units' scores for eq. 3 and 4, and which of them take part in eq. 5."""
    model = decoder.model
    photos = model.affinities(contents)
    firsts = _unit_starts(contents)
    sizes = np.diff(firsts, append=len(contents))
    album = contents["album"].to_numpy()[firsts]
    is_ordered = contents["is_ordered"].to_numpy()[firsts]
    photo_scores = settings.caption_weight * photos.caption
    if photos.pictures.size:
        photo_scores += settings.picture_weight * photos.picture

    # Without the units that tell nothing, the events on either side of them are neighbours.
    tells = np.logical_or.reduceat(photo_scores.any(axis=1), firsts)
    is_first = np.diff(album, prepend=-1) != 0
    album_tells = np.logical_or.reduceat(tells, np.flatnonzero(is_first))[is_first.cumsum() - 1]
    is_kept = tells | (is_first & ~album_tells)
    kept, rows = np.flatnonzero(is_kept), np.flatnonzero(np.repeat(is_kept, sizes))
    starts = sizes[kept].cumsum() - sizes[kept]
    has_picture = np.asarray(photos.pictures[rows].any(axis=1, keepdims=True), np.float32)
    pictured = _per_unit(np.add, has_picture, starts)
    caption = _per_unit(np.maximum, photos.caption[rows], starts)
    picture = _per_unit(np.add, photos.picture[rows], starts) / np.maximum(pictured, 1)
    scores = settings.caption_weight * caption + settings.picture_weight * picture

    is_temporal = (scores > LEAST_AFFINITY) & is_ordered[kept, None]
    if settings.event_method == "paper":
        is_temporal &= (caption > LEAST_AFFINITY) | ~caption.any(axis=1, keepdims=True)
        is_temporal &= (picture > LEAST_AFFINITY) | (pictured == 0)
    else:
        is_temporal &= decoder.has_order & (scores >= RIVAL * scores.max(axis=1, keepdims=True))
        # Temporal scores are never negative, so they would pull every photo out of its theme.
        is_temporal &= decoder.has_order[scores.argmax(axis=1), None]
    if settings.temporal_candidates < scores.shape[1]:
        is_temporal &= _is_among_best(scores, settings.temporal_candidates)
    is_temporal[:, MISC] = False

    scores = scores.astype(np.float64).round(4)
    scores[:, MISC] = np.maximum(scores[:, MISC], LEAST_AFFINITY)
    unit, event = np.nonzero(scores > NEGLIGIBLE)
    affinities = {
        "album": album[kept][unit],
        "unit": unit,
        "event_id": model.ids[event],
        "score": scores[unit, event],
        "is_temporal": is_temporal[unit, event],
    }

    this, following = kept[:-1], kept[1:]
    lasts = firsts + sizes - 1
    similarity = _stay_rewards(contents, photos, lasts[this], firsts[following], decoder, settings)
    linked = (album[this] == album[following]) & is_ordered[this] & is_ordered[following]
    unit = np.flatnonzero(linked & (similarity > 0))
    return Problems(
        pl.DataFrame(affinities),
        pl.DataFrame({"album": album[this][unit], "unit": unit, "score": similarity[unit]}),
        np.repeat(np.where(is_kept, is_kept.cumsum() - 1, -1), sizes),
        photo_scores,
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


def _stay_rewards(
    contents: pl.DataFrame,
    photos: Affinities,
    a: np.ndarray,
    b: np.ndarray,
    decoder: Decoder,
    settings: Settings,
) -> np.ndarray:
    """What the photos `a` and `b` earn by sharing an event: eq. 4, and a change's cost spared."""
    if photos.sentences.size:
        captions = np.einsum("ij,ij->i", photos.sentences[a], photos.sentences[b])
    else:
        captions = (photos.captions[a] * photos.captions[b]).sum(axis=1)
    pictures = np.einsum("ij,ij->i", photos.pictures[a], photos.pictures[b])
    rewards = settings.caption_similarity_weight * np.maximum(captions, 0)
    rewards += settings.picture_similarity_weight * np.maximum(pictures, 0)

    seconds = contents["taken_at"].dt.epoch("s").fill_null(0).to_numpy()
    pause = np.abs(seconds[b] - seconds[a]) / (LONG_PAUSE * decoder.usual_seconds)
    # Pictures of one event vary by chance, but unlike captions mean what they say.
    is_captioned = contents["caption"].is_not_null().to_numpy()
    likeness = np.where(is_captioned[a] & is_captioned[b], captions.clip(0), (1 + pictures) / 2)
    cost = settings.change_weight * decoder.change_cost * likeness * np.exp(-pause)
    return (rewards + cost).round(4)
