"""Positive, kernel-weighted lassos for every target and every fit at once.

For each fit t and each column d of y:

    minimise  1/2 sum_i w[i, t] (y[i, d] - x[i] . a)^2 + sum_s penalty[s, d, t] a[s],  a >= 0

where w[i, t] is weights[i] * kernel[slots[i], t], scaled to sum to 1 over i. As x, y and a are
non-negative, a[s] can be positive only if its weighted cross moment exceeds its penalty. That
screening is exact, and what it leaves is solved by an active-set method to rounding error.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from storyline.solvers.lasso.changes import changes
from storyline.solvers.lasso.moments import Sources, Sparse, screen, second_moments
from storyline.solvers.lasso.targets import solve_targets

NEAR = 0.3246
"""The kernel value from which a sample counts as near a fit: 1.5 bandwidths of a Gaussian."""

ENTRIES_PER_JOB = 300_000
CANDIDATES_PER_JOB = 20_000
MOST_JOBS = 32
"""Per round. On a cluster, each job is sent the whole problem."""


@dataclass(frozen=True)
class Regression:
    """One row per sample, with each person's samples together. Nothing is negative."""

    x: sparse.csr_array
    """The earlier codes side by side, so that column s is about node s modulo y's width."""

    y: sparse.csr_array
    previous: sparse.csr_array
    """The code just before y, unscaled."""

    weights: np.ndarray
    people: np.ndarray
    slots: np.ndarray
    kernel: np.ndarray
    """Slots by fits."""

    families: np.ndarray
    """For each node, the descriptor that it belongs to, numbered from 0."""


@dataclass(frozen=True)
class Penalty:
    """penalty[s, d, t] = constant + share * sum_i w[i, t] x[i, s] novelty[i, families[d]].

    It is infinite unless `min_people` have a sample near t in which s is followed by itself, or
    by the arrival of d. One near t is enough if `min_people` have such samples anywhere, and
    those beat the `share` without the kernel. See `changes` for novelty and arrival.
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
    columns = regression.x.tocsc()
    columns.data *= regression.weights[columns.indices]
    columns.eliminate_zeros()
    people, slots = regression.people.astype(np.int32), regression.slots.astype(np.uint32)
    sources = Sources(_arrays(columns), people, slots, kernel)
    spans = _spans(np.diff(columns.indptr), ENTRIES_PER_JOB)
    # The kernel is left unscaled, so the constant is scaled instead.
    mass = np.bincount(slots, regression.weights, len(kernel)) @ kernel
    y, families = _arrays(regression.y), regression.families.astype(np.uint32)
    novelty, arrives = changes(_arrays(regression.previous), y, families)
    screen_span = partial(
        screen,
        sources,
        y,
        arrives,
        kernel >= NEAR,
        families,
        novelty,
        penalty.constant * mass,
        float(penalty.share),
        int(penalty.min_people),
    )
    source, target, excess = _joined(map_jobs(screen_span, spans))
    shape = (regression.y.shape[1], regression.x.shape[1])
    candidates = sparse.csr_array((np.arange(len(source)), (target, source)), shape)
    by_source, by_target = _arrays(candidates.tocsc(), np.uint32), _arrays(candidates, np.uint32)

    gram_span = partial(second_moments, sources, _arrays(regression.x), by_source, by_target)
    zeros = (np.zeros(1, np.int64), np.zeros(0, np.uint32), np.zeros((1, kernel.shape[1])))
    lengths, rivals, gram = _joined([zeros, *map_jobs(gram_span, spans)])
    cells = Sparse(
        lengths.cumsum(dtype=np.uint64), rivals, np.arange(1, len(gram), dtype=np.uint32)
    )

    solve_span = partial(solve_targets, cells, gram, by_target, excess)
    spans = _spans(np.diff(candidates.indptr), CANDIDATES_PER_JOB)
    coefficients = np.concatenate(list(map_jobs(solve_span, spans)))
    rows, fits = np.divmod(np.flatnonzero(coefficients > 0), kernel.shape[1])
    edges = candidates.data[rows]
    return Coefficients(fits, source[edges], target[edges], coefficients[rows, fits])


def _arrays(matrix: sparse.csr_array | sparse.csc_array, kind: type = np.float64) -> Sparse:
    # Unsigned indices spare numba the check for negative ones.
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return Sparse(matrix.indptr.astype(np.uint64), indices, matrix.data.astype(kind, copy=False))


def _joined(results: Iterable[tuple[np.ndarray, ...]]) -> list[np.ndarray]:
    return [np.concatenate(parts) for parts in zip(*results, strict=True)]


def _spans(sizes: np.ndarray, budget: int) -> list[tuple[int, int]]:
    """Consecutive ranges of about `budget` in size, or more, that cover every index."""
    budget = max(budget, sizes.sum() // MOST_JOBS)
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // budget)) + 1
    return list(pairwise([0, *cuts.tolist(), len(sizes)]))
