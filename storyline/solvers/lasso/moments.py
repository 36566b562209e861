"""The lasso's weighted moments, source by source. Each pass over a source serves all fits."""

from typing import NamedTuple

import numpy as np
from numba import njit

TIE = 1 + 1e-9
"""A value must beat another by this factor, so that rounding never decides an edge."""

NOBODY = -1


class Sparse(NamedTuple):
    starts: np.ndarray
    indices: np.ndarray
    values: np.ndarray


class Sources(NamedTuple):
    """The columns of x times the samples' weights, and what else is known of each sample."""

    columns: Sparse
    people: np.ndarray
    slots: np.ndarray
    kernel: np.ndarray


class Products(NamedTuple):
    """One source times each entry of another matrix in the same sample, in sample order."""

    indices: np.ndarray
    values: np.ndarray
    slots: np.ndarray
    people: np.ndarray
    """Whom each product speaks for. One that shows neither an arrival nor a stay has NOBODY."""


@njit(nogil=True, cache=True)
def screen(
    sources: Sources,
    y: Sparse,
    arrives: np.ndarray,
    near: np.ndarray,
    families: np.ndarray,
    novelty: np.ndarray,
    constants: np.ndarray,
    share: float,
    min_people: int,
    span: tuple[int, int],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sources and targets that may form edges, and their cross moments less their penalties.

    The last has a column per fit, and is zero where the edge is impossible.
    """
    width, fits = len(families), len(constants)
    ends, excess, found = np.empty((0, 2), np.int32), np.empty((0, fits)), 0
    for source in range(*span):
        products = _products(sources, source, y, arrives, source % width)
        totals, people = _totals(products, width)
        targets = np.flatnonzero(
            people >= min_people if min_people else _is_present(products, width)
        )
        products = _among(products, targets, width)
        moments = _moments(products, len(targets), sources.kernel)
        bars, total_bars = _bars(sources, source, novelty)
        passes = np.zeros(len(targets), np.bool_)
        for row, target in enumerate(targets):
            for fit in range(fits):
                penalty = constants[fit] + share * bars[families[target], fit]
                is_above = moments[row, fit] > TIE * penalty
                moments[row, fit] = moments[row, fit] - penalty if is_above else 0.0
                passes[row] |= is_above
        rows = np.flatnonzero(passes)
        nearby = _people_near(_among(products, rows, len(targets)), len(rows), near)

        ends, excess = _with_room(ends, found + len(rows)), _with_room(excess, found + len(rows))
        for index in range(len(rows)):
            row = int(rows[index])
            target = targets[row]
            is_branch = totals[target] > TIE * share * total_bars[families[target]]
            needed = min(min_people, 1) if is_branch else min_people
            is_kept = False
            for fit in range(fits):
                excess[found, fit] = moments[row, fit] if nearby[index, fit] >= needed else 0.0
                is_kept |= excess[found, fit] > 0
            ends[found, 0], ends[found, 1] = source, target
            found += is_kept
    return ends[:found, 0], ends[:found, 1], excess[:found]


@njit(nogil=True, cache=True)
def second_moments(
    sources: Sources, x: Sparse, by_source: Sparse, by_target: Sparse, span: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows of the Gram matrices' lower triangle: their lengths, columns, and values by fit.

    They hold only sources that occur together and are candidates for one target.
    """
    width, unused = len(by_source.starts) - 1, np.zeros(len(x.values), np.bool_)
    lengths, found = np.zeros(span[1] - span[0], np.int64), 0
    columns, gram = np.empty((0, 1), np.uint32), np.empty((0, sources.kernel.shape[1]))
    for source in range(*span):
        if by_source.starts[source] == by_source.starts[source + 1]:
            continue
        is_rival = np.zeros(width, np.bool_)
        for target in by_source.indices[by_source.starts[source] : by_source.starts[source + 1]]:
            for at in range(by_target.starts[target], by_target.starts[target + 1]):
                is_rival[by_target.indices[at]] = True
        products = _products(sources, source, x, unused, source)
        rivals = np.flatnonzero((_is_present(products, width) & is_rival)[: source + 1])
        moments = _moments(_among(products, rivals, width), len(rivals), sources.kernel)
        lengths[source - span[0]] = len(rivals)
        columns, gram = (
            _with_room(columns, found + len(rivals)),
            _with_room(gram, found + len(rivals)),
        )
        for row, rival in enumerate(rivals):
            columns[found, 0] = rival
            for fit in range(gram.shape[1]):
                gram[found, fit] = moments[row, fit]
            found += 1
    return lengths, columns[:found, 0], gram[:found]


@njit
def _products(
    sources: Sources, source: int, other: Sparse, arrives: np.ndarray, itself: int
) -> Products:
    columns, size = sources.columns, np.uint64(0)
    for entry in range(columns.starts[source], columns.starts[source + 1]):
        sample = columns.indices[entry]
        size += other.starts[sample + 1] - other.starts[sample]
    products, filled = _empty_products(int(size)), np.uint64(0)
    for entry in range(columns.starts[source], columns.starts[source + 1]):
        sample, value = columns.indices[entry], columns.values[entry]
        slot, person = sources.slots[sample], sources.people[sample]
        for at in range(other.starts[sample], other.starts[sample + 1]):
            products.indices[filled] = other.indices[at]
            products.values[filled] = value * other.values[at]
            products.slots[filled] = slot
            counts = arrives[at] | (other.indices[at] == itself)
            products.people[filled] = person if counts else NOBODY
            filled += np.uint64(1)
    return products


@njit
def _among(products: Products, chosen: np.ndarray, width: int) -> Products:
    """Keeps, in place, the products with the chosen indices, numbered by their order there."""
    rows = np.zeros(width, np.uint32)
    for row, index in enumerate(chosen):
        rows[index] = row + 1
    indices, values, slots, people = products
    kept = np.uint64(0)
    for at in range(len(indices)):
        # Written whether it is kept or not: a branch here would be mispredicted half the time.
        row = rows[indices[at]]
        indices[kept], values[kept] = row - 1, values[at]
        slots[kept], people[kept] = slots[at], people[at]
        kept += np.uint64(row > 0)
    return Products(indices[:kept], values[:kept], slots[:kept], people[:kept])


@njit
def _is_present(products: Products, width: int) -> np.ndarray:
    is_present = np.zeros(width, np.bool_)
    for index in products.indices:
        is_present[index] = True
    return is_present


@njit
def _totals(products: Products, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Per index, the sum of the products that speak for somebody, and how many people."""
    totals, people = np.zeros(width), np.zeros(width, np.int32)
    latest = np.full(width, NOBODY, np.int32)
    for at in range(len(products.indices)):
        index, person = products.indices[at], products.people[at]
        if person != NOBODY:
            totals[index] += products.values[at]
            people[index] += latest[index] != person
            latest[index] = person
    return totals, people


@njit(fastmath={"contract"})
def _moments(products: Products, width: int, kernel: np.ndarray) -> np.ndarray:
    moments = np.zeros((width, kernel.shape[1]))
    for at in range(len(products.indices)):
        index, value, slot = products.indices[at], products.values[at], products.slots[at]
        for fit in range(kernel.shape[1]):
            moments[index, fit] += value * kernel[slot, fit]
    return moments


@njit
def _bars(sources: Sources, source: int, novelty: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per family, the source's moments with novelty: for each fit, and without the kernel."""
    columns, families = sources.columns, novelty.shape[1]
    first, last = np.int64(columns.starts[source]), np.int64(columns.starts[source + 1])
    products = _empty_products((last - first) * families)
    for entry in range(last - first):
        sample = columns.indices[first + entry]
        for family in range(families):
            at = entry * families + family
            products.indices[at] = family
            products.values[at] = columns.values[first + entry] * novelty[sample, family]
            products.slots[at], products.people[at] = sources.slots[sample], 0
    return _moments(products, families, sources.kernel), _totals(products, families)[0]


@njit
def _people_near(products: Products, width: int, near: np.ndarray) -> np.ndarray:
    shape = (width, near.shape[1])
    people, latest = np.zeros(shape, np.int32), np.full(shape, NOBODY, np.int32)
    for at in range(len(products.indices)):
        index, person, slot = products.indices[at], products.people[at], products.slots[at]
        if person == NOBODY:
            continue
        for fit in range(near.shape[1]):
            before = latest[index, fit]
            after = person if near[slot, fit] else before
            people[index, fit] += after != before
            latest[index, fit] = after
    return people


@njit
def _empty_products(size: int) -> Products:
    indices, slots = np.empty(size, np.uint32), np.empty(size, np.uint32)
    return Products(indices, np.empty(size), slots, np.empty(size, np.int32))


@njit
def _with_room(array: np.ndarray, rows: int) -> np.ndarray:
    if rows <= len(array):
        return array
    larger = np.empty((2 * rows, array.shape[1]), array.dtype)
    for row in range(len(array)):
        for column in range(array.shape[1]):
            larger[row, column] = array[row, column]
    return larger
