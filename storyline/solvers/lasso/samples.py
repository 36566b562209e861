"""The lasso's samples, from sparse vectors and the pairs of them that follow each other."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse


class Codes(NamedTuple):
    """The non-zeros of each item's vector. Items and nodes count from 0."""

    items: np.ndarray
    nodes: np.ndarray
    values: np.ndarray


class Pairs(NamedTuple):
    """Item `target` is explained by `gain` times item `source`, at a lag that counts from 0.

    A target has one row per lag. The lowest gives its weight and its slot in the kernel.
    """

    source: np.ndarray
    target: np.ndarray
    lag: np.ndarray
    gain: np.ndarray
    weight: np.ndarray
    slot: np.ndarray
    person: np.ndarray


@dataclass(frozen=True)
class Samples:
    """All the samples of some people, one row each and each person's together. None is negative."""

    x: sparse.csr_array
    """The earlier codes side by side, so that column s is about node s modulo y's width."""

    y: sparse.csr_array
    previous: sparse.csr_array
    """The code just before y, unscaled."""

    weights: np.ndarray
    people: np.ndarray
    slots: np.ndarray


class RepeatedPair(ValueError):
    """A target has two rows of one lag."""


def samples_of(codes: Codes, pairs: Pairs, nodes: int, lags: int) -> Samples:
    items = 1 + max(each.max(initial=0) for each in (codes.items, pairs.source, pairs.target))
    vectors = sparse.csr_array((codes.values, (codes.items, codes.nodes)), (items, nodes))
    vectors.eliminate_zeros()
    order = np.lexsort((pairs.lag, pairs.target, pairs.person))
    pairs = Pairs(*(column[order] for column in pairs))
    is_first = (np.diff(pairs.target, prepend=-1) | np.diff(pairs.person, prepend=-1)) != 0
    if (~is_first[1:] & (np.diff(pairs.lag) == 0)).any():
        raise RepeatedPair
    sample = is_first.cumsum() - 1
    previous = vectors[pairs.source[is_first]]

    def scaled(lag: int) -> sparse.csr_array:
        rows = pairs.lag == lag
        sources, gains = np.zeros(previous.shape[0], np.int32), np.zeros(previous.shape[0])
        sources[sample[rows]], gains[sample[rows]] = pairs.source[rows], pairs.gain[rows]
        earlier = vectors[sources]
        earlier.data *= gains.repeat(np.diff(earlier.indptr))
        earlier.eliminate_zeros()
        return earlier

    return Samples(
        x=sparse.hstack([*map(scaled, range(lags))], "csr") if lags > 1 else scaled(0),
        y=vectors[pairs.target[is_first]],
        previous=previous,
        weights=pairs.weight[is_first],
        people=pairs.person[is_first],
        slots=pairs.slot[is_first],
    )
