"""The lasso's weighted moments. Each pass over a source's samples serves all fits."""

from typing import NamedTuple

import numpy as np
from numba import njit

TIE = 1 + 1e-9
"""A moment must beat its penalty by this factor, so that rounding never decides an edge."""


class Sparse(NamedTuple):
    starts: np.ndarray
    indices: np.ndarray
    values: np.ndarray


class Samples(NamedTuple):
    weights: np.ndarray
    people: np.ndarray
    slots: np.ndarray


class Bands(NamedTuple):
    """A kernel of slots by fits, and the range of fits outside which each slot's row is zero."""

    kernel: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray


@njit(inline="always")
def add_band(sums: np.ndarray, row: int, factor: float, bands: Bands, slot: int) -> None:
    for fit in range(bands.firsts[slot], bands.lasts[slot]):
        sums[row, fit] += factor * bands.kernel[slot, fit]


@njit(nogil=True, cache=True)
def screen_sources(
    columns: Sparse,
    y: Sparse,
    samples: Samples,
    bands: Bands,
    near: Sparse,
    families: np.ndarray,
    novelty: np.ndarray,
    constants: np.ndarray,
    share: float,
    min_people: int,
    sources: tuple[int, int],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pairs of source and target that may be edges, and their cross moments less penalties.

    The last has a column per fit, and is zero where the edge is impossible.
    """
    width, fits = len(families), len(constants)
    found_sources, found_targets = np.empty(0, np.int32), np.empty(0, np.int32)
    found_excess, found = np.empty((0, fits)), 0
    for source in range(*sources):
        entries = (columns.starts[source], columns.starts[source + 1])
        totals, people = _totals(columns, entries, y, samples, width)
        targets = np.flatnonzero((totals > 0) & (people >= min_people))
        bars, total_bars = _bars(columns, entries, samples, bands, novelty)
        excess = _cross_moments(columns, entries, y, samples, bands, _rows(targets, width))
        is_left = np.zeros(len(targets), np.bool_)
        for row, target in enumerate(targets):
            for fit in range(fits):
                penalty = constants[fit] + share * bars[families[target], fit]
                passes = excess[row, fit] > TIE * penalty
                excess[row, fit] = excess[row, fit] - penalty if passes else 0.0
                is_left[row] |= passes
        rows = np.flatnonzero(is_left)
        nearby = _people_near(columns, entries, y, samples, near, _rows(targets[rows], width), fits)

        if found + len(rows) > len(found_sources):
            found_sources = _grown(found_sources, found + len(rows))
            found_targets = _grown(found_targets, found + len(rows))
            found_excess = _grown(found_excess, found + len(rows))
        for index, row in enumerate(rows):
            target = targets[row]
            is_branch = totals[target] > TIE * share * total_bars[families[target]]
            needed = min(min_people, 1) if is_branch else min_people
            is_kept = False
            for fit in range(fits):
                value = excess[row, fit] if nearby[index, fit] >= needed else 0.0
                found_excess[found, fit] = value
                is_kept |= value > 0
            found_sources[found], found_targets[found] = source, target
            found += is_kept
    return found_sources[:found], found_targets[:found], found_excess[:found]


@njit
def _totals(
    columns: Sparse, entries: tuple[int, int], y: Sparse, samples: Samples, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per target, the cross moment without the kernel, and the people behind it."""
    totals, people = np.zeros(width), np.zeros(width, np.int32)
    latest = np.full(width, -1, np.int64)
    for entry in range(*entries):
        sample = columns.indices[entry]
        factor, person = columns.values[entry] * samples.weights[sample], samples.people[sample]
        for at in range(y.starts[sample], y.starts[sample + 1]):
            target = y.indices[at]
            totals[target] += factor * y.values[at]
            people[target] += latest[target] != person
            latest[target] = person
    return totals, people


@njit
def _bars(
    columns: Sparse, entries: tuple[int, int], samples: Samples, bands: Bands, novelty: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Per family, the cross moments with novelty: for each fit, and without the kernel."""
    bars = np.zeros((novelty.shape[1], bands.kernel.shape[1]))
    totals = np.zeros(novelty.shape[1])
    for entry in range(*entries):
        sample = columns.indices[entry]
        for family in range(len(totals)):
            factor = columns.values[entry] * samples.weights[sample] * novelty[sample, family]
            totals[family] += factor
            add_band(bars, family, factor, bands, samples.slots[sample])
    return bars, totals


@njit
def _cross_moments(
    columns: Sparse,
    entries: tuple[int, int],
    y: Sparse,
    samples: Samples,
    bands: Bands,
    rows: np.ndarray,
) -> np.ndarray:
    moments = np.zeros((rows.max() + 1, bands.kernel.shape[1]))
    for entry in range(*entries):
        sample = columns.indices[entry]
        factor, slot = columns.values[entry] * samples.weights[sample], samples.slots[sample]
        for at in range(y.starts[sample], y.starts[sample + 1]):
            row = rows[y.indices[at]]
            if row >= 0:
                add_band(moments, np.uint32(row), factor * y.values[at], bands, slot)
    return moments


@njit
def _people_near(
    columns: Sparse,
    entries: tuple[int, int],
    y: Sparse,
    samples: Samples,
    near: Sparse,
    rows: np.ndarray,
    fits: int,
) -> np.ndarray:
    people = np.zeros((rows.max() + 1, fits), np.int32)
    latest = np.full(people.shape, -1, np.int32)
    for entry in range(*entries):
        sample = columns.indices[entry]
        person, slot = samples.people[sample], samples.slots[sample]
        for at in range(y.starts[sample], y.starts[sample + 1]):
            if rows[y.indices[at]] >= 0:
                row = np.uint32(rows[y.indices[at]])
                for index in range(near.starts[slot], near.starts[slot + 1]):
                    fit = near.indices[index]
                    people[row, fit] += latest[row, fit] != person
                    latest[row, fit] = person
    return people


@njit
def _rows(chosen: np.ndarray, width: int) -> np.ndarray:
    """Each index's position in `chosen`, or -1."""
    rows = np.full(width, -1, np.int32)
    for row, index in enumerate(chosen):
        rows[index] = row
    return rows


@njit
def _grown(array: np.ndarray, needed: int) -> np.ndarray:
    larger = np.empty((2 * needed, *array.shape[1:]), array.dtype)
    for index, value in enumerate(array.flat):
        larger.flat[index] = value
    return larger
