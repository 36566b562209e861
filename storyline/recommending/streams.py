"""Streams and their codewords as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import polars as pl

from storyline.pipeline.topic import Topic
from storyline.recommending.chain import MINUTES_PER_DAY, Chain

UNKNOWN = -1


@dataclass(frozen=True)
class Codes:
    """One descriptor's codes: a row per photo, top codeword first, padded with UNKNOWN."""

    states: np.ndarray
    weights: np.ndarray

    @property
    def top(self) -> np.ndarray:
        return self.states[:, 0]


@dataclass(frozen=True)
class Stream:
    """Photos in order, with their times in seconds from some midnight."""

    seconds: np.ndarray
    codes: Mapping[str, Codes]

    @cached_property
    def minutes(self) -> np.ndarray:
        return (self.seconds // 60 % MINUTES_PER_DAY).astype(int)

    @property
    def gaps(self) -> np.ndarray:
        """Seconds since the photo before."""
        return np.diff(self.seconds, prepend=self.seconds[:1])

    def __len__(self) -> int:
        return len(self.seconds)

    def take(self, rows: np.ndarray) -> Stream:
        codes = {name: Codes(c.states[rows], c.weights[rows]) for name, c in self.codes.items()}
        return Stream(self.seconds[rows], codes)

    def hiding(self, rows: np.ndarray) -> Stream:
        hidden = self.take(np.arange(len(self)))
        for codes in hidden.codes.values():
            codes.states[rows], codes.weights[rows] = UNKNOWN, 0
        return hidden

    def extended(self, seconds: np.ndarray) -> Stream:
        """With unknown photos at these later times."""
        rows = np.arange(len(self) + len(seconds))
        longer = self.take(rows.clip(max=len(self) - 1)).hiding(rows[len(self) :])
        return replace(longer, seconds=np.concatenate([self.seconds, seconds]))


@dataclass(frozen=True)
class Photos:
    """All of a topic's streams, end to end. `rows` has their ids, owners and times."""

    rows: pl.DataFrame
    stream: Stream

    def streams(self, having: str | None = None) -> Iterator[np.ndarray]:
        """The rows of each stream: all, or those `having` a codeword of that descriptor."""
        rows = np.arange(len(self.rows))
        if having is not None:
            rows = rows[self.stream.codes[having].top != UNKNOWN]
        stream_ids = self.rows["stream_id"].to_numpy()[rows]
        starts = np.flatnonzero(np.diff(stream_ids, prepend=-1, append=-1))
        return (rows[start:stop] for start, stop in pairwise(starts))


def read_photos(topic: Topic, chains: Mapping[str, Chain]) -> Photos:
    """The topic's streams, with their codewords as states of these chains."""
    codes = (column.to_numpy() for column in topic.frame("stream_codes"))
    return coded_photos(topic.frame("stream_rows"), chains, *codes)


def coded_photos(
    rows: pl.DataFrame,
    chains: Mapping[str, Chain],
    photos: np.ndarray,
    ids: np.ndarray,
    ranks: np.ndarray,
    weights: np.ndarray,
) -> Photos:
    """The arrays are the columns of stream_codes.sql."""
    codes = {}
    for descriptor, chain in chains.items():
        known = chain.codeword_ids
        ours = np.isin(ids, known)
        shape = (len(rows), ranks[ours].max(initial=1))
        codes[descriptor] = each = Codes(np.full(shape, UNKNOWN, np.int32), np.zeros(shape))
        cells = (photos[ours], ranks[ours] - 1)
        each.states[cells], each.weights[cells] = np.searchsorted(known, ids[ours]), weights[ours]
    return Photos(rows, Stream(rows["seconds"].to_numpy(), codes))
