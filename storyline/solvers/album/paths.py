"""Dynamic programming along an album, and the local search built on it.

An event that is ruled out for a unit scores minus infinity. The kernels are plain loops over
arrays that they are handed, because array expressions take numba far longer to compile.
Numba's cache watches only a kernel's own file: after an edit here, delete __pycache__.
"""

import numpy as np

from storyline.runtime.compiling import njit
from storyline.solvers.album.problem import GRID, Album, Floats, Integers, Model

kernel = njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
# Compiled into their callers only, which spares the wrappers that Python would need.
helper = njit(error_model="numpy", no_cfunc_wrapper=True, no_cpython_wrapper=True)


@helper
def zeros(rows: int, columns: int) -> Floats:
    array = np.empty((rows, columns))
    for row in range(rows):
        for column in range(columns):
            array[row, column] = 0.0
    return array


@kernel
def prepare(album: Album) -> tuple[Model, float, Integers]:
    """An album's model, the scale by which its scores were divided, and a first labelling."""
    units, events = album.scores.shape
    largest, slots = 0.0, 1
    slot = np.empty((units, events), np.int64)
    for i in range(units):
        count = 0
        for k in range(events):
            largest = max(largest, album.scores[i, k])
            slot[i, k] = count
            count += album.temporal[i, k]
        for k in range(events):
            if not album.temporal[i, k]:
                slot[i, k] = count
        slots = max(slots, count + 1)
        if i:
            largest = max(largest, album.similarity[i - 1])
    for k in range(events):
        for m in range(events):
            largest = max(largest, max(album.transition[k, m], album.precedence[k, m]))
    scale = 2.0 ** np.rint(np.log2(largest)) if largest > 1e-300 else 1.0

    scores, similarity = zeros(units, events), zeros(1, units)[0]
    role, labels = np.empty((units, slots), np.int64), np.empty(units, np.int64)
    for i in range(units):
        labels[i] = 0
        for c in range(slots):
            role[i, c] = events
        for k in range(events):
            scores[i, k] = _rounded(album.scores[i, k] / scale)
            if scores[i, k] > scores[i, labels[i]]:
                labels[i] = k
            if album.temporal[i, k]:
                role[i, slot[i, k]] = k
        if i:
            similarity[i - 1] = _rounded(album.similarity[i - 1] / scale)
    near = zeros(events + 1, events + 1)
    far = zeros(2 * (events + 1), events + 1).reshape(2, events + 1, events + 1)
    for k in range(events):
        for m in range(events):
            far[0, k, m] = far[1, m, k] = _rounded(album.precedence[k, m] / scale)
            near[k, m] = _rounded(album.transition[k, m] / scale) + far[0, k, m]
    return Model(scores, similarity, near, far, slot, role), scale, labels


@helper
def _rounded(score: float) -> float:
    return np.rint(score * GRID) / GRID


@helper
def carry(model: Model, values: Floats, source: int, target: int, carried: Floats) -> None:
    """Per event of `target`, the best of its neighbour's `values` plus their pair score.

    Pair scores are non-negative and mostly zero, so this is linear in the number of events.
    """
    events, near, role = len(values), model.near, model.role
    best, similarity = -np.inf, model.similarity[min(source, target)]
    for k in range(events):
        best = max(best, values[k])
    for k in range(events):
        carried[k] = max(best, values[k] + similarity)
    for c in range(role.shape[1]):
        k = role[source, c]
        if k == events:
            break
        for d in range(role.shape[1]):
            m = role[target, d]
            if m == events:
                break
            pair = near[k, m] if source < target else near[m, k]
            carried[m] = max(carried[m], values[k] + pair + similarity * (k == m))


@helper
def look_ahead(model: Model, scores: Floats, pull: Floats, ahead: Floats) -> float:
    """Fill `ahead` with the best score from each unit and event to the end. Returns the best.

    `pull`, by unit and slot, stands in for the terms between units that are not neighbours.
    """
    units, events = scores.shape
    for i in range(units - 1, -1, -1):
        if i + 1 < units:
            carry(model, ahead[i + 1], i + 1, i, ahead[i])
        for k in range(events):
            later = ahead[i, k] if i + 1 < units else 0.0
            ahead[i, k] = later + scores[i, k] + pull[i, model.slot[i, k]]
    best = -np.inf
    for k in range(events):
        best = max(best, ahead[0, k])
    return best


@helper
def _link(model: Model, i: int, k: int, m: int) -> float:
    """What event k of unit i and event m of the next unit score together."""
    pair = model.near[model.role[i, model.slot[i, k]], model.role[i + 1, model.slot[i + 1, m]]]
    return pair + model.similarity[i] * (k == m)


@helper
def trace(model: Model, ahead: Floats, labels: Integers) -> None:
    """Read the best labelling off `ahead`. Ties go to the lower event."""
    for i in range(len(ahead)):
        best = -np.inf
        for k in range(ahead.shape[1]):
            if ahead[i, k] > -np.inf:
                value = ahead[i, k] + (_link(model, i - 1, labels[i - 1], k) if i else 0.0)
                if value > best:
                    best, labels[i] = value, k


@helper
def pull_of(model: Model, labels: Integers, pull: Floats) -> None:
    """What each slot scores with the labels of all units but its neighbours; -1 is no label.

    All pairs share one matrix, so running sums do this in linear time.
    """
    units, events = model.scores.shape
    far, role = model.far, model.role
    sums = zeros(2, events + 1)
    for i in range(units):
        if i >= 2 and labels[i - 2] >= 0:
            earlier = role[i - 2, model.slot[i - 2, labels[i - 2]]]
            for k in range(events):
                sums[0, k] += far[0, earlier, k]
        for c in range(role.shape[1]):
            pull[i, c] = sums[0, role[i, c]]
    for i in range(units - 3, -1, -1):
        if labels[i + 2] >= 0:
            later = role[i + 2, model.slot[i + 2, labels[i + 2]]]
            for k in range(events):
                sums[1, k] += far[1, later, k]
        for c in range(role.shape[1]):
            pull[i, c] += sums[1, role[i, c]]


@helper
def _evaluate(model: Model, labels: Integers, pull: Floats) -> float:
    pull_of(model, labels, pull)
    value = 0.0
    for i in range(len(labels)):
        value += model.scores[i, labels[i]] + pull[i, model.slot[i, labels[i]]] / 2
        if i:
            value += _link(model, i - 1, labels[i - 1], labels[i])
    return value


@kernel
def climb(model: Model, labels: Integers) -> float:
    """Improve `labels` in place, and return their objective.

    Each step relabels the whole path against the pull of the present labels. Among labellings
    of equal worth it moves to the one that comes first, whichever solver found the start.
    """
    units, events = model.scores.shape
    pull, ahead = zeros(units, model.role.shape[1]), zeros(units, events)
    proposal = np.empty(units, np.int64)
    value = _evaluate(model, labels, pull)
    while True:
        look_ahead(model, model.scores, pull, ahead)
        trace(model, ahead, proposal)
        first = 0
        while first < units and proposal[first] == labels[first]:
            first += 1
        if first == units:
            return value
        proposed = _evaluate(model, proposal, pull)
        if proposed < value or (proposed == value and proposal[first] > labels[first]):
            return value
        value = proposed
        for i in range(units):
            labels[i] = proposal[i]
