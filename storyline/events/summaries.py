"""Picks a few photos per album: one per event (section 6.3.1), then what covers the rest best."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from storyline.events.appeal import Appeal, appeal_of, standardised
from storyline.events.captions import is_crowd
from storyline.events.contents import dense, incidence, weighted_rows, with_positions
from storyline.events.model import MISC
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import track

COPY, TWIN = 0.97, 0.85
"""Correlations of sketches. A copy of a chosen photo is never chosen; a twin, as a last resort."""

# What a photo's worth is made of, in standard deviations of its picture's merit.
SIZE_WEIGHT = 0.1
FIT_WEIGHT = 0.3
NEW_OUTING = 3
SAME_PLACE = 1
SPOILED = 6
LAST_RESORT = 100

OUTING_PAUSE_MINUTES = 60
PLACE_METRES = 150
MOST_COVERED = 300


def with_pictures(topic: Topic, contents: pl.DataFrame) -> pl.DataFrame:
    """Adds `image_path`, `jpeg`, `lat` and `lon`."""
    with topic.database.registered(wanted_members=contents.select("photo_id")):
        pictures = topic.frame("wanted_pictures")
    placed = with_positions(topic, contents)
    return placed.join(pictures, on="photo_id", how="left", maintain_order="left")


def event_sizes(topic: Topic, contents: pl.DataFrame) -> dict[int, int]:
    """The events that a summary of `contents` should show, with their photos in the topic.

    Events from a few people's albums describe those albums, and then pictures are a better guide.
    """
    events = topic.frame("events")
    if (
        contents["jpeg"].count()
        and topic.settings.event_method == "sequence"
        and not is_crowd(topic)
    ):
        return {}
    return dict(events.filter(~pl.col("is_misc")).select("event_id", "photo_count").rows())


def summarise(
    contents: pl.DataFrame, budget: int, sizes: Mapping[int, int], *, as_published: bool = False
) -> pl.DataFrame:
    """The chosen rows of `contents`, which has pictures and events."""
    choose = _choose_as_published if as_published else _choose
    albums = list(pairwise([*contents["album"].is_first_distinct().arg_true(), len(contents)]))
    rows = [
        first + row
        for first, end in track(albums, "Summarising")
        for row in sorted(choose(contents[first:end], budget, sizes))
    ]
    return contents[rows]


def evenly_spaced(count: int, wanted: int) -> np.ndarray:
    wanted = min(wanted, count)
    return ((np.arange(wanted) + 0.5) * count / max(wanted, 1)).astype(int)


def _choose_as_published(album: pl.DataFrame, budget: int, sizes: Mapping[int, int]) -> list[int]:
    event_ids, scores = album["event_id"].fill_null(MISC).to_numpy(), album["score"].to_numpy()
    largest = sorted(sizes.keys() & set(event_ids), key=lambda event: (-sizes[event], event))
    chosen = [int(np.where(event_ids == event, scores, -1).argmax()) for event in largest[:budget]]
    # The paper fills up from the miscellaneous event, and is silent on what if that runs out.
    for is_allowed in (event_ids == MISC, event_ids != MISC):
        spare = np.setdiff1d(np.flatnonzero(is_allowed), chosen)
        chosen += spare[evenly_spaced(len(spare), budget - len(chosen))].tolist()
    return chosen


def _choose(album: pl.DataFrame, budget: int, sizes: Mapping[int, int]) -> list[int]:
    """Without pictures, the photos for the events are those of the published rule."""
    event_ids, units = album["event_id"].fill_null(MISC).to_numpy(), album["unit"].to_numpy()
    if len(album) <= budget and not album["jpeg"].count():
        return list(range(len(album)))
    shortfall = album.select(pl.col("score").max().over("event_id") - pl.col("score")).to_series()
    claim = SIZE_WEIGHT * np.log1p([sizes.get(event, 0) for event in event_ids])
    claim -= FIT_WEIGHT * shortfall.to_numpy()

    firsts = np.flatnonzero(album["unit"].is_first_distinct().to_numpy())
    sample = firsts[evenly_spaced(len(firsts), MOST_COVERED)]
    pictures, appeal = dense(album["picture"]), appeal_of(album["jpeg"].to_list())
    resemblance = np.maximum(pictures @ pictures[sample].T, 0)
    merit = _merit(appeal, resemblance, sample)

    @cache
    def likeness() -> np.ndarray:
        """How well each photo stands for each of the sample. Only filling up needs it."""
        return resemblance + _nearness(album, sample, budget) + _shared_words(album, sample)

    is_unshown = np.isin(event_ids, list(sizes))
    outings = (_pauses(album) > OUTING_PAUSE_MINUTES).cumsum()
    is_new_outing = np.ones(len(album), bool)
    metres, seen = _metres(album), np.zeros(len(album))
    chosen: list[int] = []
    while len(chosen) < budget and np.isfinite(merit).any():
        is_candidate = is_unshown & (merit > -LAST_RESORT / 2)
        if is_candidate.any():
            worth = np.where(is_candidate, claim + merit, -np.inf)
        else:
            added = np.maximum(likeness() - likeness()[chosen].max(axis=0, initial=0), 0).sum(
                axis=1
            )
            worth = added / max(added.max(), 1e-9) + NEW_OUTING * is_new_outing + merit
        chosen.append(best := int((worth - SAME_PLACE * seen).round(6).argmax()))
        seen = np.fmax(seen, np.exp(-((abs(metres - metres[best]) / PLACE_METRES) ** 2) / 2))
        correlation = appeal.sketches @ appeal.sketches[best]
        merit[(correlation > TWIN) | (units == units[best])] -= LAST_RESORT
        merit[correlation > COPY] = merit[best] = -np.inf
        is_unshown &= event_ids != event_ids[best]
        is_new_outing &= outings != outings[best]
    return chosen


def _merit(appeal: Appeal, resemblance: np.ndarray, sample: np.ndarray) -> np.ndarray:
    """A picture's appeal, that of the pictures like it, and how typical of the album it is."""
    others = resemblance.copy()
    others[sample, np.arange(len(sample))] = 0
    kindred = others**2 @ appeal.scores[sample] / ((others**2).sum(axis=1) + 1e-6)
    cues = standardised(np.column_stack([appeal.scores, kindred, others.mean(axis=1)]))
    return cues.mean(axis=1) - SPOILED * appeal.is_spoiled


def _metres(album: pl.DataFrame) -> np.ndarray:
    """Positions as complex numbers, good for short distances; NaN for none."""
    lat, lon = album["lat"].to_numpy(), album["lon"].to_numpy()
    return 111_000 * (lat + 1j * lon * np.cos(np.radians(lat)))


def _pauses(album: pl.DataFrame) -> np.ndarray:
    """Minutes since the photo before."""
    return (album["taken_at"].diff().dt.total_seconds() / 60).fill_null(0).to_numpy()


def _nearness(album: pl.DataFrame, sample: np.ndarray, budget: int) -> np.ndarray:
    # On this clock every unit takes a step, and a pause takes longer: a night counts as six.
    clock = np.cumsum(
        album["unit"].diff().fill_null(0).to_numpy() * (1 + np.log1p(_pauses(album) / 5))
    )
    return np.exp(-np.abs(clock[:, None] - clock[sample]) * budget / max(clock[-1], 1))


def _shared_words(album: pl.DataFrame, sample: np.ndarray) -> np.ndarray:
    words = incidence(album["terms"], album["terms"].explode().drop_nulls().unique().sort())
    captions = weighted_rows(words, np.log((len(album) + 1) / words.sum(axis=0)))
    return (captions @ captions[sample].T).toarray()
