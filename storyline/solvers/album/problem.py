"""One album's problem and its solution, as arrays."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

Solver = Literal["auto", "gurobi", "highs"]

# Scores are rounded to this share of the largest. Sums are then exact, so ties are real ties,
# and the last bits of a parallel sum upstream cannot decide one.
GRID = 2.0**36


class Album(NamedTuple):
    """Give each unit i an event x[i] so as to maximise

        sum over i      scores[i, x[i]]                              (eq. 3)
      + sum over i      similarity[i] if x[i] = x[i+1]               (eq. 4)
      + sum over i      transition[x[i], x[i+1]]                     (eq. 5, local)
      + sum over i < j  precedence[x[i], x[j]]                       (eq. 5, global)

    A term of eq. 5 counts only where `temporal` holds for both units and their events.
    All scores are finite, non-negative and already weighted.
    """

    scores: Floats
    temporal: Flags
    similarity: Floats
    transition: Floats
    precedence: Floats


class Model(NamedTuple):
    """An album as the kernels read it.

    To the temporal terms all of a unit's other events look alike, so each unit has a few *slots*:
    one per temporal event, then one for the rest. A slot's *role* is its row in the matrices.
    Their last row and column, all zeros, are the role of the rest.
    """

    scores: Floats
    similarity: Floats
    near: Floats
    """Transition plus precedence: what neighbours score."""
    far: Floats
    """Precedence, which all other pairs score, and its transpose."""
    slot: Integers
    """By unit and event."""
    role: Integers
    """By unit and slot."""


class Solution(NamedTuple):
    labels: Integers
    solver: str
    """What finished the work: presolve, search, gurobi or highs."""
    status: Literal["optimal", "time_limit", "size_limit"]
    objective: float
    gap: float
    """The optimum is at most objective * (1 + gap)."""
    seconds: float
