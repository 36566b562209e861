"""Compiles the lasso ahead of its use."""

import numpy as np

from storyline.solvers.lasso.samples import Codes, Pairs, samples_of
from storyline.solvers.lasso.solve import Penalty, solve


def rehearse() -> None:
    """Solves a problem of one sample, after which no other waits for the compiler."""
    zero, one = np.zeros(1, np.int32), np.ones(1)
    pairs = Pairs(zero, zero, zero, one, one, zero, zero)
    solve([samples_of(Codes(zero, zero, one), pairs, 1, 1)], np.ones((1, 1)), zero, Penalty())
