"""What changes from one code to the next. A soft code that merely persists is no move."""

import numpy as np
from scipy import sparse

from storyline.runtime.compiling import njit
from storyline.solvers.lasso.moments import Sparse, arrays

STAY_NOVELTY = 0.1
"""What a stay adds to the penalty, where a move adds 1. It keeps noise off a node nobody leaves."""


def changes(
    previous: sparse.csr_array, y: sparse.csr_array, families: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray]:
    """The novelty per sample and family, and which entries of y arrive.

    An entry arrives if it is its family's largest and was not before. Novelty is the largest
    entry: in full if it arrives, and times STAY_NOVELTY if not.
    """
    kinds, families = families.max() + 1, families.astype(np.uint32)
    is_top, was_top = (np.empty(each.nnz, np.bool_) for each in (y, previous))
    _mark_tops(arrays(y), families, np.zeros(kinds), is_top)
    _mark_tops(arrays(previous), families, np.zeros(kinds), was_top)
    tops = np.flatnonzero(is_top)
    rows = np.arange(y.shape[0], dtype=np.int32).repeat(np.diff(y.indptr))[tops]
    nodes, arrives = y.indices[tops], np.zeros(y.nnz, np.bool_)
    if len(tops):
        before = sparse.csr_array((was_top, previous.indices, previous.indptr), previous.shape)
        arrives[tops] = ~before[rows, nodes]
    novelty = y.data[tops] * np.where(arrives[tops], 1, STAY_NOVELTY)
    return sparse.csr_array((novelty, (rows, families[nodes])), (y.shape[0], kinds)), arrives


@njit(nogil=True, cache=True)
def _mark_tops(codes: Sparse, families: np.ndarray, top: np.ndarray, is_top: np.ndarray) -> None:
    for sample in range(len(codes.starts) - 1):
        start, stop = codes.starts[sample], codes.starts[sample + 1]
        for at in range(start, stop):
            family = families[codes.indices[at]]
            top[family] = codes.values[at] if codes.values[at] > top[family] else top[family]
        for at in range(start, stop):
            is_top[at] = codes.values[at] == top[families[codes.indices[at]]]
        for at in range(start, stop):
            top[families[codes.indices[at]]] = 0
