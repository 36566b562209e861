"""What changes from one code to the next. A soft code that merely persists is no move."""

import numpy as np
from numba import njit

from storyline.solvers.lasso.moments import Sparse

STAY_NOVELTY = 0.1
"""What a stay adds to the penalty, where a move adds 1. It keeps noise off a node nobody leaves."""


@njit(nogil=True, cache=True)
def changes(previous: Sparse, y: Sparse, families: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The novelty per sample and family, and which entries of y arrive.

    An entry arrives if it is its family's largest and was not before. Novelty is the largest
    entry: in full if it arrives, and times STAY_NOVELTY if not.
    """
    samples, kinds = len(y.starts) - 1, families.max() + 1
    novelty, arrives = np.zeros((samples, kinds)), np.zeros(len(y.values), np.bool_)
    before, top_before, top = np.zeros(len(families)), np.zeros(kinds), np.zeros(kinds)
    for sample in range(samples):
        for at in range(previous.starts[sample], previous.starts[sample + 1]):
            node = previous.indices[at]
            before[node] = previous.values[at]
            top_before[families[node]] = max(top_before[families[node]], before[node])
        for at in range(y.starts[sample], y.starts[sample + 1]):
            family = families[y.indices[at]]
            top[family] = max(top[family], y.values[at])
        for at in range(y.starts[sample], y.starts[sample + 1]):
            node, value = y.indices[at], y.values[at]
            if value == top[families[node]]:
                arrives[at] = not 0 < before[node] == top_before[families[node]]
                novelty[sample, families[node]] += value * (1 if arrives[at] else STAY_NOVELTY)
        for at in range(previous.starts[sample], previous.starts[sample + 1]):
            before[previous.indices[at]] = 0
        for family in range(kinds):
            top_before[family] = top[family] = 0
    return novelty, arrives
