"""The compiled loops that add one batch to the lasso's sums.

Each takes some of the weighted columns of x, and pairs every entry with the entries of another
matrix in the same sample. `cells` says, by column and the other's index, which row of the sums gets
the product; 0 is none. They allocate nothing, which keeps them quick to compile.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse


class Sparse(NamedTuple):
    starts: np.ndarray
    indices: np.ndarray
    values: np.ndarray


def arrays(matrix: sparse.csr_array | sparse.csc_array, kind: type = np.float64) -> Sparse:
    # Unsigned indices spare numba the check for negative ones.
    starts, indices = (
        each.astype(np.int32, copy=False).view(np.uint32)
        for each in (matrix.indptr, matrix.indices)
    )
    return Sparse(starts, indices, matrix.data.astype(kind, copy=False))


@njit(nogil=True, cache=True, fastmath={"contract"})
def add_moments(
    columns: Sparse,
    other: Sparse,
    slots: np.ndarray,
    kernel: np.ndarray,
    cells: np.ndarray,
    moments: np.ndarray,
) -> None:
    """Each product, times its sample's row of the kernel."""
    for source in range(len(cells)):
        for entry in range(columns.starts[source], columns.starts[source + 1]):
            sample, value = columns.indices[entry], columns.values[entry]
            slot = slots[sample]
            for at in range(other.starts[sample], other.starts[sample + 1]):
                cell = cells[source, other.indices[at]]
                if cell:
                    product = value * other.values[at]
                    for fit in range(kernel.shape[1]):
                        moments[cell, fit] += product * kernel[slot, fit]


@njit(nogil=True, cache=True)
def add_people(
    columns: Sparse,
    y: Sparse,
    arrives: np.ndarray,
    nodes: np.ndarray,
    people: np.ndarray,
    slots: np.ndarray,
    near: np.ndarray,
    cells: np.ndarray,
    latest: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
) -> None:
    """The products that show an arrival, or a stay at the column's node: their sum and people.

    People are counted for each fit that their sample is near. `latest` is who was counted last.
    """
    for source in range(len(cells)):
        node = nodes[source]
        for entry in range(columns.starts[source], columns.starts[source + 1]):
            sample, value = columns.indices[entry], columns.values[entry]
            slot, person = slots[sample], people[sample]
            for at in range(y.starts[sample], y.starts[sample + 1]):
                index = y.indices[at]
                cell = cells[source, index] if arrives[at] | (index == node) else np.uint32(0)
                if cell:
                    totals[cell] += value * y.values[at]
                    for fit in range(near.shape[1]):
                        before = latest[cell, fit]
                        after = person if near[slot, fit] else before
                        counts[cell, fit] += after != before
                        latest[cell, fit] = after
