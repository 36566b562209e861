"""Picks a few photos per album: one per event (section 6.3.1), then what covers the rest best."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from storyline.events.contents import dense, incidence, weighted_rows
from storyline.events.looks import looks_of
from storyline.events.model import MISC
from storyline.pipeline.topic import Topic
from storyline.progress import track

COPY, TWIN = 0.97, 0.85
"""Correlations of sketches. A copy of a chosen photo is never chosen; a twin, as a last resort."""

APPEAL_WEIGHT = 0.5
MOST_COVERED = 300
LAST_RESORT = 100


def with_pictures(topic: Topic, contents: pl.DataFrame) -> pl.DataFrame:
    """Adds `image_path` and `jpeg`."""
    with topic.database.registered(wanted_members=contents.select("photo_id")):
        pictures = topic.frame("wanted_pictures")
    return contents.join(pictures, on="photo_id", how="left", maintain_order="left")


def summarise(
    contents: pl.DataFrame, budget: int, sizes: Mapping[int, int], *, as_published: bool = False
) -> pl.DataFrame:
    """The chosen rows of `contents`, which has pictures and, if `sizes` names any, events.

    `sizes` gives each event's number of photos in the topic.
    """
    choose = _choose_as_published if as_published else _choose
    firsts = np.flatnonzero(contents["album"].is_first_distinct().to_numpy())
    albums = list(zip(firsts, np.diff(firsts, append=len(contents)), strict=True))
    rows = [
        first + row
        for first, size in track(albums, "Summarising")
        for row in sorted(choose(contents.slice(first, size), budget, sizes))
    ]
    return contents[rows]


def evenly_spaced(count: int, wanted: int) -> np.ndarray:
    wanted = min(wanted, count)
    return ((np.arange(wanted) + 0.5) * count / max(wanted, 1)).astype(int)


def _largest_events(event_ids: np.ndarray, budget: int, sizes: Mapping[int, int]) -> list[int]:
    return sorted(set(event_ids) - {MISC}, key=lambda event: (-sizes[event], event))[:budget]


def _choose_as_published(album: pl.DataFrame, budget: int, sizes: Mapping[int, int]) -> list[int]:
    event_ids, scores = album["event_id"].fill_null(MISC).to_numpy(), album["score"].to_numpy()
    chosen = [
        int(np.where(event_ids == event, scores, -1).argmax())
        for event in _largest_events(event_ids, budget, sizes)
    ]
    # The paper fills up from the miscellaneous event, and is silent on what if that runs out.
    for is_allowed in (event_ids == MISC, event_ids != MISC):
        spare = np.setdiff1d(np.flatnonzero(is_allowed), chosen)
        chosen += spare[evenly_spaced(len(spare), budget - len(chosen))].tolist()
    return chosen


def _choose(album: pl.DataFrame, budget: int, sizes: Mapping[int, int]) -> list[int]:
    event_ids, scores = album["event_id"].fill_null(MISC).to_numpy(), album["score"].to_numpy()
    looks, units = looks_of(album["jpeg"].to_list()), album["unit"].to_numpy()
    likeness = _likeness(album, min(budget, len(album)))
    merit, covered = APPEAL_WEIGHT * looks.appeal, np.zeros(likeness.shape[1])
    chosen: list[int] = []

    def take_best(worth: np.ndarray) -> None:
        best = int(worth.round(6).argmax())
        if np.isfinite(worth[best]):
            chosen.append(best)
            correlation = looks.sketches @ looks.sketches[best]
            merit[(correlation > TWIN) | (units == units[best])] -= LAST_RESORT
            merit[correlation > COPY] = merit[best] = -np.inf
            np.maximum(covered, likeness[best], out=covered)

    for event in _largest_events(event_ids, len(sizes), sizes):
        if len(chosen) < budget:
            is_candidate = (event_ids == event) & (merit > -LAST_RESORT / 2)
            take_best(np.where(is_candidate, scores + merit, -np.inf))
    while len(chosen) < budget and np.isfinite(merit).any():
        gain = np.maximum(likeness - covered, 0).sum(axis=1)
        take_best(gain / max(gain.max(), 1e-9) + merit)
    return chosen


def _likeness(album: pl.DataFrame, budget: int) -> np.ndarray:
    """How well each photo stands for each of some units, by moment, picture and words."""
    firsts = np.flatnonzero(album["unit"].is_first_distinct().to_numpy())
    covered = firsts[evenly_spaced(len(firsts), MOST_COVERED)]
    # On this clock every unit takes a step, and a pause takes longer: a night counts as six.
    minutes = (album["taken_at"].diff().dt.total_seconds() / 60).fill_null(0).to_numpy()
    clock = np.cumsum(album["unit"].diff().fill_null(0).to_numpy() * (1 + np.log1p(minutes / 5)))
    likeness = np.exp(-np.abs(clock[:, None] - clock[covered]) * budget / max(clock[-1], 1))
    pictures = dense(album["picture"])
    likeness += np.maximum(pictures @ pictures[covered].T, 0)
    words = incidence(album["terms"], album["terms"].explode().drop_nulls().unique().sort())
    captions = weighted_rows(words, np.log((len(album) + 1) / words.sum(axis=0)))
    return likeness + (captions @ captions[covered].T).toarray()
