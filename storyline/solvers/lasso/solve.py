"""Positive, kernel-weighted lassos for every target and every fit at once.

For each fit t and each column d of y:

    minimise  1/2 sum_i w[i, t] (y[i, d] - x[i] . a)^2 + sum_s penalty[s, d, t] a[s],  a >= 0

where w[i, t] is weights[i] * kernel[slots[i], t], scaled to sum to 1 over i. As x, y and a are
non-negative, a[s] can be positive only if its weighted cross moment exceeds its penalty. That
screening is exact, and what it leaves is solved by an active-set method to rounding error.
"""

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from storyline.runtime.overlapping import one_ahead, two_at_once
from storyline.solvers.lasso.moments import arrays
from storyline.solvers.lasso.samples import Samples
from storyline.solvers.lasso.sums import Sums, spans
from storyline.solvers.lasso.targets import TIE, solve_targets

NEAR = 0.3246
"""The kernel value from which a sample counts as near a fit: 1.5 bandwidths of a Gaussian."""

PAIRS_AT_ONCE = 500_000
MOMENTS_AT_ONCE = 2_000_000
"""These two bound the working memory, whatever the numbers of nodes and fits."""

CANDIDATES_PER_JOB = 20_000
MOST_JOBS = 32
"""On a cluster, each job is sent all the sums."""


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
    batches: Iterable[Samples],
    kernel: np.ndarray,
    families: np.ndarray,
    penalty: Penalty,
    executor: Executor | None = None,
    *,
    joint: bool = True,
    threads: int = 1,
) -> Coefficients:
    """`kernel` is slots by fits, and `families` numbers each node's descriptor from 0.

    Unless `joint`, the sources of the first lag and the target's own family get their coefficients
    from a problem that has no other sources. Batches and threads do not affect the result.
    """
    kernel = np.ascontiguousarray(kernel, np.float64)
    # Adding up a batch takes less time than sending it to a cluster.
    map_threads = executor.map if isinstance(executor, ThreadPoolExecutor) else map
    with Sums(families, len(kernel), map_threads) as sums:
        for _ in one_ahead(partial(sums.add, all_arrive=not penalty.min_people), batches, threads):
            pass
        groups = _groups(sums.sources, max(len(families), (families.max() + 1) * kernel.shape[1]))
        screened = two_at_once(partial(_screened, sums, kernel, penalty), groups, threads)
        source, target, excess = _joined(chain.from_iterable(screened))
        del screened
        shape = (len(families), sums.sources)
        candidates = sparse.csr_array((np.arange(len(source)), (target, source)), shape)
        cells, gram = _second_moments(sums, kernel, candidates, threads)
    is_own = (source < len(families)) & (families[source % len(families)] == families[target])
    solve_span = partial(
        solve_targets,
        arrays(cells, np.uint32),
        gram,
        arrays(candidates, np.uint32),
        excess,
        is_own | joint,
    )
    jobs = spans(np.diff(candidates.indptr), max(CANDIDATES_PER_JOB, len(source) // MOST_JOBS))
    map_jobs = executor.map if executor and len(jobs) > 1 else map
    rows, fits, values = _joined(map_jobs(solve_span, jobs))
    return Coefficients(fits, source[rows], target[rows], values)


def _screened(
    sums: Sums, kernel: np.ndarray, penalty: Penalty, group: tuple[int, int]
) -> list[tuple[np.ndarray, ...]]:
    """A group's sources and targets that may form edges, and their moments less their penalties.

    That is zero for the fits where the edge is impossible.
    """
    families, fits, fewest = sums.families, kernel.shape[1], penalty.min_people
    kinds, (first, count) = families.max() + 1, group
    # The kernel is left unscaled, so the constant is scaled instead.
    constants = penalty.constant * sums.slot_weights @ kernel
    anywhere, near = np.ones((len(kernel), 1), np.bool_), kernel >= NEAR
    people, totals = sums.people(first, np.ones((count, len(families)), np.bool_), anywhere)
    has_people = people.reshape(count, -1) >= max(fewest, 1)
    bars = sums.moments(
        "novelty", first, np.ones((count, kinds), np.bool_), np.c_[kernel, anywhere]
    )
    bars = penalty.share * bars.reshape(count, kinds, fits + 1)
    is_branch = totals.reshape(count, -1) > TIE * bars[:, families, -1]
    to_beat = TIE * (constants + bars[..., :-1])
    found: list[tuple[np.ndarray, ...]] = []
    for part in spans(has_people.sum(axis=1), MOMENTS_AT_ONCE // fits + 1):
        wanted = has_people[part]
        moments = sums.moments("y", first + part.start, wanted, kernel)
        sources, targets = np.nonzero(wanted)
        is_above = moments > to_beat[part.start + sources, families[targets]]
        wanted[sources, targets] = passes = is_above.any(axis=1)
        sources, targets = part.start + sources[passes], targets[passes]
        is_possible = is_above[passes]
        if fewest:
            needed = np.where(is_branch[sources, targets], 1, fewest)
            is_possible &= sums.people(first + part.start, wanted, near)[0] >= needed[:, None]
        kept = is_possible.any(axis=1)
        sources, targets = sources[kept], targets[kept]
        excess = moments[np.flatnonzero(passes)[kept]]
        excess -= to_beat[sources, families[targets]] / TIE
        found.append((first + sources, targets, excess * is_possible[kept]))
    return found


def _second_moments(
    sums: Sums, kernel: np.ndarray, candidates: sparse.csr_array, threads: int
) -> tuple[sparse.csr_array, np.ndarray]:
    """The lower triangle of the Gram matrices, as rows of a table by fit. Row 0 is all zeros.

    It holds only sources that occur together and are candidates for one target.
    """
    by_target = sparse.csr_array(
        (np.ones(candidates.nnz, np.bool_), candidates.indices, candidates.indptr), candidates.shape
    )
    by_source, groups = by_target.T.tocsr(), _groups(sums.sources, sums.sources)

    def cells_of(group: tuple[int, int]) -> sparse.csr_array:
        first, count = group
        wanted = np.tril((by_source[first : first + count] @ by_target).toarray(), first)
        wanted[wanted.copy()] = sums.occur("x", first, wanted)
        return sparse.csr_array(wanted)

    def add_up(group: tuple[int, int]) -> None:
        first, count = group
        wanted = cells[first : first + count].toarray() > 0
        sums.moments("x", first, wanted, kernel, out=gram[cells.indptr[first] :])

    cells = sparse.vstack(two_at_once(cells_of, groups, threads), "csr")
    cells.data = np.arange(1, cells.nnz + 1, dtype=np.uint32)
    gram = np.zeros((cells.nnz + 1, kernel.shape[1]))
    two_at_once(add_up, groups, threads)
    return cells, gram


def _groups(sources: int, width: int) -> list[tuple[int, int]]:
    """The first source and the size of each group, when a source has so many cells."""
    size = PAIRS_AT_ONCE // width + 1
    return [(first, min(size, sources - first)) for first in range(0, sources, size)]


def _joined(parts: Iterable[tuple[np.ndarray, ...]]) -> list[np.ndarray]:
    return [np.concatenate(each) for each in zip(*parts, strict=True)]
