"""Albums without temporal terms, solved side by side in array operations.

All that links their units is the reward for staying in an event. A topic of themes has only such
albums, and so never waits for the kernels to compile.
"""

import numpy as np

from storyline.solvers.album.problem import GRID, Floats, Integers


def solve_unordered(
    scores: Floats, similarity: Floats, firsts: Integers
) -> tuple[Integers, Floats]:
    """Each unit's label and each album's objective. Ties go to the lower event.

    The albums' units follow each other, from the rows `firsts`. An album's last has no similarity.
    Overwrites `scores`.
    """
    largest = np.maximum.reduceat(np.maximum(scores.max(axis=1), similarity), firsts)
    step = 2.0 ** np.rint(np.log2(np.where(largest > 1e-290, largest, 1))) / GRID
    unit_step = np.repeat(step, np.diff(firsts, append=len(scores)))
    ahead = np.rint(np.divide(scores, unit_step[:, None], out=scores), out=scores)
    stay = np.rint(similarity / unit_step)

    # A unit without similarity ends a run, and the runs are independent.
    rows, ends = np.arange(len(ahead)), np.flatnonzero(stay == 0)
    to_end = ends[ends.searchsorted(rows)] - rows
    layers = np.split(np.argsort(to_end), np.bincount(to_end).cumsum()[:-1])[1:]
    for layer in layers:
        later = ahead[layer + 1]
        ahead[layer] += np.maximum(later.max(axis=1, keepdims=True), later + stay[layer, None])

    labels = ahead.argmax(axis=1)
    best = ahead[rows, labels]
    for layer in reversed(layers):
        kept, free = labels[layer], labels[layer + 1]
        gain = ahead[layer + 1, kept] + stay[layer] - best[layer + 1]
        labels[layer + 1] = np.where((gain > 0) | ((gain == 0) & (kept < free)), kept, free)
    return labels, np.add.reduceat(best * (np.roll(stay, 1) == 0), firsts) * step
