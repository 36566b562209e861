"""Positive, kernel-weighted lassos for every target and every fit at once.

For each fit t and each column d of y:

    minimise  1/2 sum_i w[i, t] (y[i, d] - x[i] . a)^2 + sum_s penalty[s, d, t] a[s],  a >= 0

where w[i, t] is weights[i] * kernel[slots[i], t], scaled to sum to 1 over i. As x, y and a are
non-negative, a[s] can be positive only if its weighted cross moment exceeds its penalty. That
screening is exact, and what it leaves is solved by an active-set method to rounding error.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from storyline.solvers.lasso_moments import Bands, Samples, Sparse, screen_sources
from storyline.solvers.lasso_targets import solve_targets

NEAR = 1 / 3
"""The kernel value from which a sample counts as near a fit: 1.5 bandwidths of a Gaussian."""

ENTRIES_PER_JOB = 300_000
GRAM_CELLS_PER_JOB = 1_000_000


@dataclass(frozen=True)
class Regression:
    """One row per sample, with each person's samples together. Nothing is negative."""

    x: sparse.csr_array
    y: sparse.csr_array
    weights: np.ndarray
    people: np.ndarray
    slots: np.ndarray
    kernel: np.ndarray
    """Slots by fits."""

    families: np.ndarray
    """For each column of y, its column of `novelty`."""

    novelty: np.ndarray


@dataclass(frozen=True)
class Penalty:
    """penalty[s, d, t] = constant + share * sum_i w[i, t] x[i, s] novelty[i, families[d]].

    It is infinite unless `min_people` have a sample near t that holds both s and d. One is
    enough if they have one at all, and the pair also beats its `share` without the kernel.
    """

    constant: float = 0.0
    share: float = 0.0
    min_people: int = 0


class Coefficients(NamedTuple):
    """The positive ones."""

    fits: np.ndarray
    sources: np.ndarray
    targets: np.ndarray
    values: np.ndarray


def solve(
    regression: Regression, penalty: Penalty, map_jobs: Callable[..., Iterator[Any]] = map
) -> Coefficients:
    """`map_jobs` may be an executor's `map`. How the jobs are run does not affect the result."""
    kernel = np.ascontiguousarray(regression.kernel, np.float64)
    samples = Samples(
        regression.weights.astype(np.float64),
        regression.people.astype(np.uint32),
        regression.slots.astype(np.uint32),
    )
    columns, bands = _arrays(regression.x.tocsc()), _bands(kernel)
    # The kernel is left unscaled, so the constant is scaled instead.
    mass = np.bincount(regression.slots, samples.weights, len(kernel)) @ kernel
    screen = partial(
        screen_sources,
        columns,
        _arrays(regression.y),
        samples,
        bands,
        _arrays(sparse.csr_array(kernel >= NEAR)),
        regression.families.astype(np.uint32),
        np.ascontiguousarray(regression.novelty, np.float64),
        penalty.constant * mass,
        float(penalty.share),
        int(penalty.min_people),
    )
    jobs = _ranges(np.diff(columns.starts), ENTRIES_PER_JOB)
    sources, targets, excess = map(np.concatenate, zip(*map_jobs(screen, jobs), strict=True))

    by_target = np.argsort(targets, kind="stable")
    counts = np.bincount(targets, minlength=regression.y.shape[1])
    starts = np.r_[0, counts.cumsum()]
    groups = _ranges(counts**2, GRAM_CELLS_PER_JOB)
    chosen = [by_target[starts[first] : starts[last]] for first, last in groups]
    solved = map_jobs(
        partial(solve_targets, columns, _arrays(regression.x), samples, bands),
        (sources[each] for each in chosen),
        (targets[each] for each in chosen),
        (excess[each] for each in chosen),
    )
    return Coefficients(*map(np.concatenate, zip(*solved, strict=True)))


def _arrays(matrix: sparse.csr_array | sparse.csc_array) -> Sparse:
    # Unsigned indices spare numba the check for negative ones.
    return Sparse(
        matrix.indptr.astype(np.uint64),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float64, copy=False),
    )


def _bands(kernel: np.ndarray) -> Bands:
    is_used = kernel > 0
    firsts = is_used.argmax(axis=1)
    lasts = (kernel.shape[1] - is_used[:, ::-1].argmax(axis=1)) * is_used.any(axis=1)
    return Bands(kernel, firsts.astype(np.uint64), lasts.astype(np.uint64))


def _ranges(sizes: np.ndarray, budget: int) -> list[tuple[int, int]]:
    """Consecutive ranges of about `budget` in size that cover every index; at least one."""
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // budget)) + 1
    return list(pairwise([0, *cuts.tolist(), len(sizes)]))
