"""Many albums as unordered lists of ids and scores, and the same with their ids numbered."""

from typing import NamedTuple

import numpy as np

from storyline.solvers.album.problem import Flags, Floats, Integers

MAX_UNITS, MAX_EVENTS = 20_000, 1000


class EventPairs(NamedTuple):
    """Scores of pairs of the ascending `ids`. A last row and column of zeros serve other ids."""

    ids: Integers
    scores: Floats

    def rows_of(self, events: Integers) -> Integers:
        return np.where(np.isin(events, self.ids), self.ids.searchsorted(events), len(self.ids))


class Batch(NamedTuple):
    """Album n owns the affinities from starts[n] to starts[n + 1], and likewise its links."""

    starts: Integers
    unit: Integers
    event: Integers
    score: Floats
    temporal: Flags
    link_starts: Integers
    link_unit: Integers
    link_score: Floats
    transitions: EventPairs
    precedences: EventPairs
    precedence_weights: Floats


class Numbered(NamedTuple):
    """Each album's distinct ids in ascending order, one album after another."""

    starts: Integers
    ids: Integers
    number: Integers
    """For each entry of the lists, its index into `ids`."""


def numbered(batch: Batch) -> tuple[Numbered, Numbered, Floats]:
    """The units, the events, and each unit's similarity to the next.

    Raises ValueError for lists that do not make albums.
    """
    album, link_album = owners(batch.starts), owners(batch.link_starts)
    events = _numbered(album, batch.event)
    units = _numbered(np.append(album, link_album), np.append(batch.unit, batch.link_unit))
    unit, linked = np.split(units.number, [len(album)])
    if np.diff(units.starts).max() > MAX_UNITS or np.diff(events.starts).max() > MAX_EVENTS:
        raise ValueError(
            "an album may have 20,000 units and 1,000 events. Merge units, or split it."
        )
    if not np.diff(np.sort(unit * len(events.ids) + events.number)).all():
        raise ValueError("affinities lists a unit's event twice. Aggregate them first.")
    if not np.bincount(unit, minlength=len(units.ids)).all():
        raise ValueError("similarities has a unit that affinities lacks. List it there too.")
    if (np.bincount(linked) > 1).any():
        raise ValueError("similarities lists a unit twice. Aggregate them first.")
    similarity = np.zeros(len(units.ids))
    similarity[linked] = batch.link_score
    similarity[units.starts[1:] - 1] = 0
    return units._replace(number=unit), events, similarity


def owners(starts: Integers) -> Integers:
    """The album of each item, where album n owns those from starts[n] to starts[n + 1]."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def _numbered(album: Integers, ids: Integers) -> Numbered:
    order = np.lexsort((ids, album))
    album, ids = album[order], ids[order]
    is_new = np.append(True, (np.diff(album) != 0) | (ids[1:] != ids[:-1]))
    number = np.empty_like(order)
    number[order] = is_new.cumsum() - 1
    return Numbered(np.append(0, np.bincount(album[is_new]).cumsum()), ids[is_new], number)
