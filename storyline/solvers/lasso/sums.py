"""All that the lasso needs of its samples: sums, which are added up one batch at a time."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from storyline.solvers.lasso.changes import changes
from storyline.solvers.lasso.moments import (
    Products,
    Sparse,
    add_moments,
    add_people,
    arrays,
    multiply,
)
from storyline.solvers.lasso.samples import Samples
from storyline.solvers.lasso.spool import Spool

PRODUCTS_PER_JOB = 100_000
Side = Literal["x", "y", "novelty"]


class _Batch(NamedTuple):
    columns: Sparse
    """Those of x, times the samples' weights."""

    x: Sparse
    y: Sparse
    novelty: Sparse
    arrives: np.ndarray
    people: np.ndarray
    """From 1, and after those of earlier batches."""

    slots: np.ndarray
    widest: int
    """The most entries that a sample has in x or y."""


class _Room(threading.local):
    """Each thread's working memory. Fresh pages for every job would cost more than the job."""

    _products: Products | None = None

    def for_products(self, size: int) -> Products:
        if self._products is None or len(self._products.cells) < size:
            kinds = (np.uint32, np.uint32, np.float64)
            self._products = Products(*(np.empty(2 * size, kind) for kind in kinds))
        return self._products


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
        self.sources = self._people = 0
        self.slot_weights = np.zeros(slots)
        self._map, self._room = map_threads, _Room()

    def add(self, samples: Samples, *, all_arrive: bool) -> None:
        columns = samples.x.tocsc()
        columns.data *= samples.weights[columns.indices]
        columns.eliminate_zeros()
        novelty, arrives = changes(samples.previous, samples.y, self.families)
        is_first = np.diff(samples.people, prepend=-1) != 0
        people = self._people + is_first.cumsum(dtype=np.int32)
        slots = samples.slots.astype(np.uint32)
        widest = max(int(np.diff(each.indptr).max(initial=1)) for each in (samples.x, samples.y))
        x, y = arrays(samples.x), arrays(samples.y)
        self.append(
            _Batch(
                arrays(columns), x, y, arrays(novelty), arrives | all_arrive, people, slots, widest
            )
        )
        self._people += int(is_first.sum())
        self.sources = samples.x.shape[1]
        self.slot_weights += np.bincount(slots, samples.weights, len(self.slot_weights))

    def moments(
        self,
        of: Side,
        first: int,
        wanted: np.ndarray,
        kernel: np.ndarray,
        out: np.ndarray | None = None,
    ) -> np.ndarray:
        """The weighted products of the sources with the columns `of` a matrix, by fit.

        They are added to `out`, after its first row, if that is given.
        """
        moments = np.zeros((np.count_nonzero(wanted) + 1, kernel.shape[1])) if out is None else out

        def add(batch: _Batch, products: Products) -> None:
            add_moments(products, batch.slots, kernel, moments)

        self._over_products(add, of, first, wanted)
        return moments[1:]

    def occur(self, of: Side, first: int, wanted: np.ndarray) -> np.ndarray:
        """Whether any sample has both."""
        occurs = np.zeros(np.count_nonzero(wanted) + 1, np.bool_)
        self._over_products(lambda _, products: occurs.put(products.cells, True), of, first, wanted)
        return occurs[1:]

    def people(
        self, first: int, wanted: np.ndarray, near: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of the samples that show an arrival or a stay: their people by fit, and their moment."""
        rows = np.count_nonzero(wanted) + 1
        counts, totals = np.zeros((rows, near.shape[1]), np.int32), np.zeros((rows, 1))
        latest, all_day = np.zeros_like(counts), np.ones((len(near), 1))

        def add(batch: _Batch, products: Products) -> None:
            add_people(products, batch.people, batch.slots, near, latest, counts)
            add_moments(products, batch.slots, all_day, totals)

        self._over_products(add, "y", first, wanted, arrivals_only=True)
        return counts[1:], totals[1:]

    def _over_products(
        self,
        add: Callable[[_Batch, Products], None],
        of: Side,
        first: int,
        wanted: np.ndarray,
        *,
        arrivals_only: bool = False,
    ) -> None:
        cells = np.zeros(wanted.shape, np.uint32)
        cells[wanted] = np.arange(1, np.count_nonzero(wanted) + 1, dtype=np.uint32)
        nodes = (np.arange(first, first + len(wanted)) % len(self.families)).astype(np.uint32)

        def job(batch: _Batch, counts: np.ndarray, rows: slice) -> None:
            starts = batch.columns.starts[first + rows.start : first + rows.stop + 1]
            products = self._room.for_products(int(starts[-1] - starts[0]) * batch.widest + 1)
            columns, other = batch.columns._replace(starts=starts), getattr(batch, of)
            filled = multiply(columns, other, cells[rows], counts, nodes[rows], products)
            add(batch, Products(*(each[:filled] for each in products)))

        for batch in self if wanted.any() else ():
            entries = len(getattr(batch, of).values)
            counts = batch.arrives if arrivals_only else np.ones(entries, np.bool_)
            sizes = np.diff(batch.columns.starts[first : first + len(wanted) + 1])
            parts = spans(sizes, PRODUCTS_PER_JOB // batch.widest + 1)
            list((self._map if len(parts) > 1 else map)(partial(job, batch, counts), parts))


def spans(sizes: np.ndarray, budget: int) -> list[slice]:
    """Consecutive ranges of about `budget` in size, that cover every index."""
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // budget)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)])]
