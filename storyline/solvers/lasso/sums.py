"""All that the lasso needs of its samples: sums, which are added up one batch at a time."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from storyline.solvers.lasso.changes import changes
from storyline.solvers.lasso.moments import Sparse, add_moments, add_people, arrays
from storyline.solvers.lasso.samples import Samples
from storyline.solvers.lasso.spool import Spool

ENTRIES_PER_JOB = 15_000
NOBODY = -1


class _Batch(NamedTuple):
    columns: Sparse
    """Those of x, times the samples' weights."""

    x: Sparse
    y: Sparse
    novelty: Sparse
    arrives: np.ndarray
    people: np.ndarray
    slots: np.ndarray


class Sums(Spool[_Batch]):
    """A sum is asked for with `wanted`: a mask whose rows are the sources from `first` on.

    The answer has a row for each true cell, in order. Jobs add to different rows, so
    `map_threads` does not affect the result.
    """

    def __init__(
        self, families: np.ndarray, slots: int, map_threads: Callable[..., Iterator[Any]]
    ) -> None:
        super().__init__()
        self.families = families
        self.sources = 0
        self.slot_weights = np.zeros(slots)
        self._map = map_threads

    def add(self, samples: Samples, *, all_arrive: bool) -> None:
        columns = samples.x.tocsc()
        columns.data *= samples.weights[columns.indices]
        columns.eliminate_zeros()
        novelty, arrives = changes(samples.previous, samples.y, self.families)
        people, slots = samples.people.astype(np.int32), samples.slots.astype(np.uint32)
        matrices = (arrays(each) for each in (columns, samples.x, samples.y, novelty))
        self.append(_Batch(*matrices, arrives | all_arrive, people, slots))  # type: ignore[call-arg]
        self.sources = samples.x.shape[1]
        self.slot_weights += np.bincount(slots, samples.weights, len(self.slot_weights))

    def moments(
        self, of: Literal["x", "y", "novelty"], first: int, wanted: np.ndarray, kernel: np.ndarray
    ) -> np.ndarray:
        """The weighted products of the sources with the columns `of` a matrix, by fit."""
        cells, count = _numbered(wanted)
        moments = np.zeros((count, kernel.shape[1]))

        def add(batch: _Batch, columns: Sparse, rows: slice) -> None:
            add_moments(columns, getattr(batch, of), batch.slots, kernel, cells[rows], moments)

        for batch in self if count > 1 else ():
            self._share_out(add, batch, first, len(wanted))
        return moments[1:]

    def people(
        self, first: int, wanted: np.ndarray, near: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """By fit, the people who show a step near it; and the step's moment without the kernel."""
        cells, count = _numbered(wanted)
        counts, totals = np.zeros((count, near.shape[1]), np.int32), np.zeros(count)
        latest = np.empty_like(counts)
        nodes = (np.arange(first, first + len(wanted)) % len(self.families)).astype(np.uint32)

        def add(batch: _Batch, columns: Sparse, rows: slice) -> None:
            known = (batch.y, batch.arrives, nodes[rows], batch.people, batch.slots, near)
            add_people(columns, *known, cells[rows], latest, counts, totals)

        for batch in self if count > 1 else ():
            latest.fill(NOBODY)
            self._share_out(add, batch, first, len(wanted))
        return counts[1:], totals[1:]

    def _share_out(self, add: Callable[..., None], batch: _Batch, first: int, count: int) -> None:
        starts = batch.columns.starts[first : first + count + 1]

        def job(rows: slice) -> None:
            add(batch, batch.columns._replace(starts=starts[rows.start : rows.stop + 1]), rows)

        parts = spans(np.diff(starts), ENTRIES_PER_JOB)
        list((self._map if len(parts) > 1 else map)(job, parts))


def spans(sizes: np.ndarray, budget: int) -> list[slice]:
    """Consecutive ranges of about `budget` in size, that cover every index."""
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // budget)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)])]


def _numbered(wanted: np.ndarray) -> tuple[np.ndarray, int]:
    """Numbers the true cells from 1. Also returns the rows that they need, row 0 included."""
    cells, count = np.zeros(wanted.shape, np.uint32), np.count_nonzero(wanted) + 1
    cells[wanted] = np.arange(1, count, dtype=np.uint32)
    return cells, int(count)
