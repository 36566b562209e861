"""An upper bound by block-coordinate descent on the dual of the ILP's linear relaxation.

Neighbours stay together in one path, which is solved exactly. Every other pair of units sends
each of its two units a message per slot, and together the two cover the pair's score. The path's
optimum under these messages is therefore a bound. Pairs are updated as in MPLP++ (Tourani et al.,
2018). An event whose best path cannot beat the best known labelling is ruled out; a unit with
one slot left is *settled*, and its pairs become plain scores of the other units.
"""

import numpy as np

from storyline.solvers.album.paths import (
    carry,
    climb,
    helper,
    kernel,
    look_ahead,
    pull_of,
    trace,
    zeros,
)
from storyline.solvers.album.problem import Floats, Integers, Model

# Optimal means that no labelling is better by more than this share of the objective.
TOLERANCE = 1e-9
# How much of a unit's preference the path lends to its pairs in each pass.
SHARE = 0.5
# Descent has stalled when a pass closes less of the gap than this.
STALL = 0.03

CLOSED, UNFINISHED = -1, -2


@kernel
def descend(
    model: Model,
    scores: Floats,
    members: Integers,
    messages: Floats,
    best: Integers,
    value: float,
    passes: int,
) -> tuple[float, float, int, int]:
    """Lower the bound on the labellings that `scores` allows, for at most `passes` passes.

    `messages` has a row per pair of `members`, who include every unit that is not settled.
    Updates `scores`, `messages` and `best`, whose objective is `value`. Returns the bound, the
    new value, and a unit and slot to branch on; or for the unit, CLOSED or UNFINISHED.
    """
    units, events = scores.shape
    slots = model.role.shape[1]
    pull, spare, ahead = zeros(units, slots), zeros(units, slots), zeros(units, events)
    live = np.empty((units, slots + 1), np.int64)
    labels = np.empty(units, np.int64)
    bound, unsettled = np.inf, -1
    for done in range(passes + 1):
        count = _find_live(model, scores, live, labels)
        if count != unsettled:
            unsettled = count
            _gather(model, labels, members, messages, pull)
        # Until a pass has run, the messages need not cover their pairs.
        is_bound = done > 0 or unsettled < 2
        total = look_ahead(model, scores, pull, ahead)
        if total > value + TOLERANCE * value or not is_bound:
            trace(model, ahead, labels)
            found = climb(model, labels)
            if found > value:
                value = found
                for i in range(units):
                    best[i] = labels[i]
        if is_bound and total <= value + TOLERANCE * value:
            return value, value, CLOSED, 0
        has_stalled = is_bound and bound - total < STALL * (total - value)
        if is_bound:
            bound = total
            # Half the tolerance, so that rounding cannot rule out the best path itself.
            _pass_along(model, scores, ahead, pull, value + TOLERANCE * value / 2, 0.0, spare)
            if has_stalled:
                unit, slot = _most_doubtful(spare)
                if unit >= 0:
                    return bound, value, unit, slot
        if done < passes:
            if is_bound:
                look_ahead(model, scores, pull, ahead)
                count = _find_live(model, scores, live, labels)
                if count != unsettled:
                    unsettled = count
                    _gather(model, labels, members, messages, pull)
                    look_ahead(model, scores, pull, ahead)
            _pass_along(model, scores, ahead, pull, -np.inf, SHARE, spare)
            _pass_across(model, live, members, messages, pull, spare)
    return bound, value, UNFINISHED, 0


@helper
def _find_live(model: Model, scores: Floats, live: Integers, labels: Integers) -> int:
    """List each unit's remaining slots, their number last, and label the settled units only.

    Returns how many units are not settled.
    """
    unsettled = 0
    for i in range(len(scores)):
        count, has_rest = 0, False
        for k in range(scores.shape[1]):
            if scores[i, k] > -np.inf:
                is_rest = model.role[i, model.slot[i, k]] != k
                if not (is_rest and has_rest):
                    live[i, count], labels[i] = model.slot[i, k], k
                    count += 1
                has_rest |= is_rest
        live[i, -1] = count
        if count > 1:
            labels[i] = -1
            unsettled += 1
    return unsettled


@helper
def _gather(
    model: Model, labels: Integers, members: Integers, messages: Floats, pull: Floats
) -> None:
    """Set `pull` to what settled units score with each slot, plus the messages to it."""
    pull_of(model, labels, pull)
    for i in range(len(labels)):
        if labels[i] >= 0:
            pull[i, model.slot[i, labels[i]]] /= 2  # Both ends count a pair of settled units.
    for b in range(len(members)):
        j = members[b]
        for a in range(b if labels[j] < 0 else 0):
            i, pair = members[a], b * (b - 1) // 2 + a
            if labels[i] < 0:
                for c in range(pull.shape[1]):
                    pull[i, c] += messages[pair, 0, c]
                    pull[j, c] += messages[pair, 1, c]


@helper
def _pass_along(
    model: Model,
    scores: Floats,
    ahead: Floats,
    pull: Floats,
    floor: float,
    share: float,
    spare: Floats,
) -> None:
    """Find the best path through each slot, and rule out events whose best is at most `floor`.

    With a `share`, `spare` gets that much of each slot's shortfall, which the path gives up.
    """
    units, events = scores.shape
    work = zeros(2, events)
    behind, values = work[0], work[1]
    for i in range(units):
        for c in range(spare.shape[1]):
            spare[i, c] = -np.inf
        top = -np.inf
        for k in range(events):
            through = behind[k] + ahead[i, k]
            if through <= floor:
                scores[i, k] = -np.inf
            else:
                top = max(top, through)
                spare[i, model.slot[i, k]] = max(spare[i, model.slot[i, k]], through)
        for c in range(spare.shape[1]):
            if spare[i, c] > -np.inf:
                spare[i, c] = (spare[i, c] - top) * (share if share else 1.0)
        for k in range(events):
            c = model.slot[i, k]
            values[k] = behind[k] + scores[i, k] + pull[i, c]
            if share and scores[i, k] > -np.inf:
                values[k] -= spare[i, c]
        if i + 1 < units:
            carry(model, values, i, i + 1, behind)


@helper
def _pass_across(
    model: Model, live: Integers, members: Integers, messages: Floats, pull: Floats, spare: Floats
) -> None:
    """Update the messages of each pair of unsettled units that are not neighbours.

    The update is lopsided: unit i covers as much of the pair's score as it can afford. Giving
    that part to the unit that is surer of its event takes a tenth of the passes on long albums.
    """
    far, role = model.far, model.role
    work, margin = zeros(2, role.shape[1]), zeros(1, len(role))[0]
    for i in members:
        margin[i] = _margin(spare, live, i)
    for b in range(len(members)):
        for a in range(b if live[members[b], -1] > 1 else 0):
            i, j, pair, side = members[a], members[b], b * (b - 1) // 2 + a, 0
            if live[i, -1] < 2 or i + 1 == j:
                continue
            if margin[i] < margin[j]:
                i, j, side = j, i, 1
            # Row 0: what j prefers apart from this pair. Row 1: its new message.
            for n in range(live[j, -1]):
                d = live[j, n]
                work[0, n], work[1, n] = spare[j, d] - messages[pair, 1 - side, d], -np.inf
            for m in range(live[i, -1]):
                c, top = live[i, m], -np.inf
                for n in range(live[j, -1]):
                    top = max(top, far[side, role[i, c], role[j, live[j, n]]] + work[0, n])
                half = (top - spare[i, c] + messages[pair, side, c]) / 2
                for n in range(live[j, -1]):
                    work[1, n] = max(work[1, n], far[side, role[i, c], role[j, live[j, n]]] - half)
            for m in range(live[i, -1]):
                c, top = live[i, m], -np.inf
                for n in range(live[j, -1]):
                    top = max(top, far[side, role[i, c], role[j, live[j, n]]] - work[1, n])
                spare[i, c] += top - messages[pair, side, c]
                pull[i, c] += top - messages[pair, side, c]
                messages[pair, side, c] = top
            for n in range(live[j, -1]):
                d = live[j, n]
                spare[j, d] += work[1, n] - messages[pair, 1 - side, d]
                pull[j, d] += work[1, n] - messages[pair, 1 - side, d]
                messages[pair, 1 - side, d] = work[1, n]
            margin[i], margin[j] = _margin(spare, live, i), _margin(spare, live, j)


@helper
def _margin(spare: Floats, live: Integers, unit: int) -> float:
    """By how much a unit prefers its best slot to the next."""
    first = second = -np.inf
    for m in range(live[unit, -1]):
        value = spare[unit, live[unit, m]]
        first, second = max(first, value), max(second, min(first, value))
    return first - second


@helper
def _most_doubtful(shortfall: Floats) -> tuple[int, int]:
    """The unit whose other slots come closest to its best one, and that slot."""
    unit, slot, closest = -1, 0, -np.inf
    for i in range(len(shortfall)):
        favourite, runner_up = -1, -np.inf
        for c in range(shortfall.shape[1]):
            if shortfall[i, c] == 0 and favourite < 0:
                favourite = c
            else:
                runner_up = max(runner_up, shortfall[i, c])
        if runner_up > closest:
            unit, slot, closest = i, favourite, runner_up
    return unit, slot


@kernel
def restrict(
    model: Model, scores: Floats, members: Integers, messages: Floats
) -> tuple[Integers, Floats]:
    """The members who are still unsettled, and a copy of the messages between them."""
    units, slots = model.role.shape
    labels, kept = np.empty(units, np.int64), np.empty(units, np.int64)
    count = _find_live(model, scores, np.empty((units, slots + 1), np.int64), labels)
    copy = np.empty((count * (count - 1) // 2, 2, slots))
    count = row = 0
    for b in range(len(members)):
        if labels[members[b]] < 0:
            kept[count] = members[b]
            count += 1
            for a in range(b):
                if labels[members[a]] < 0:
                    for c in range(slots):
                        copy[row, 0, c] = messages[b * (b - 1) // 2 + a, 0, c]
                        copy[row, 1, c] = messages[b * (b - 1) // 2 + a, 1, c]
                    row += 1
    return kept[:count], copy
