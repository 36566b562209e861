"""The compiled loops that add one batch to the lasso's sums.

They allocate nothing, which keeps them quick to compile.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from storyline.runtime.compiling import njit


class Sparse(NamedTuple):
    starts: np.ndarray
    indices: np.ndarray
    values: np.ndarray


class Products(NamedTuple):
    cells: np.ndarray
    samples: np.ndarray
    values: np.ndarray


def arrays(matrix: sparse.csr_array | sparse.csc_array, kind: type = np.float64) -> Sparse:
    # Unsigned indices spare numba the check for negative ones.
    starts, indices = (
        each.astype(np.int32, copy=False).view(np.uint32)
        for each in (matrix.indptr, matrix.indices)
    )
    return Sparse(starts, indices, matrix.data.astype(kind, copy=False))


@njit(nogil=True, cache=True)
def multiply(
    columns: Sparse,
    other: Sparse,
    cells: np.ndarray,
    counts: np.ndarray,
    nodes: np.ndarray,
    products: Products,
) -> np.uint64:
    """Multiplies each entry of some columns by the entries of `other` in the same sample.

    `cells` says, by column and the other's index, which row of the sums wants the product; 0 is
    none. An entry of `other` is used if it `counts`, or is at the column's own node.
    Returns how many `products` it has filled.
    """
    filled = np.uint64(0)
    for source in range(len(cells)):
        node, ahead = nodes[source], 0.0
        # These loads do not wait for each other, and bring the samples into the processor's cache.
        for entry in range(columns.starts[source], columns.starts[source + 1]):
            sample = columns.indices[entry]
            start, stop = other.starts[sample], other.starts[sample + 1]
            if stop > start:
                last = stop - np.uint64(1)
                ahead += (
                    other.values[start] + other.values[last] + other.indices[start] + counts[start]
                )
        products.values[filled] = ahead
        for entry in range(columns.starts[source], columns.starts[source + 1]):
            sample, value = columns.indices[entry], columns.values[entry]
            for at in range(other.starts[sample], other.starts[sample + 1]):
                index = other.indices[at]
                cell = cells[source, index]
                # Written whether it is kept or not: a branch here would often be mispredicted.
                products.cells[filled], products.samples[filled] = cell, sample
                products.values[filled] = value * other.values[at]
                filled += np.uint64((cell > 0) & (counts[at] | (index == node)))
    return filled


@njit(nogil=True, cache=True, fastmath={"contract"})
def add_moments(
    products: Products, slots: np.ndarray, kernel: np.ndarray, moments: np.ndarray
) -> None:
    for at in range(len(products.cells)):
        cell, value, slot = products.cells[at], products.values[at], slots[products.samples[at]]
        for fit in range(kernel.shape[1]):
            moments[cell, fit] += value * kernel[slot, fit]


@njit(nogil=True, cache=True)
def add_people(
    products: Products,
    people: np.ndarray,
    slots: np.ndarray,
    near: np.ndarray,
    latest: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Counts each person once for each fit that they are near. `latest` was counted last."""
    for at in range(len(products.cells)):
        cell, sample = products.cells[at], products.samples[at]
        slot, person = slots[sample], people[sample]
        for fit in range(near.shape[1]):
            before = latest[cell, fit]
            after = person if near[slot, fit] else before
            counts[cell, fit] += after != before
            latest[cell, fit] = after
