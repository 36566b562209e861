"""Assembles and presolves many albums in one kernel.

A typical album takes microseconds, far less than Python would need to hand it over.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from storyline.solvers.album.dual import CLOSED, descend
from storyline.solvers.album.lists import Batch, EventPairs, Numbered, numbered
from storyline.solvers.album.paths import climb, kernel, prepare, zeros
from storyline.solvers.album.problem import Album, Flags, Floats, Integers

# The kernel reads no clock, so it takes only albums with at most this many pair scores, and
# gives them few passes.
QUICK_WORK, QUICK_PASSES = 100_000, 10


class Albums(NamedTuple):
    """A batch as the kernel reads it. Album n owns the items from starts[n] to starts[n + 1]."""

    starts: Integers
    """Of the affinities. Those of the units and of the events follow."""
    unit_starts: Integers
    event_starts: Integers
    unit: Integers
    event: Integers
    score: Floats
    temporal: Flags
    similarity: Floats
    transitions: Floats
    transition_rows: Integers
    precedences: Floats
    precedence_rows: Integers
    precedence_weights: Floats


def albums_of(batch: Batch, units: Numbered, events: Numbered, similarity: Floats) -> Albums:
    return Albums(
        batch.starts,
        units.starts,
        events.starts,
        units.number,
        events.number,
        batch.score,
        batch.temporal,
        similarity,
        batch.transitions.scores,
        batch.transitions.rows_of(events.ids),
        batch.precedences.scores,
        batch.precedences.rows_of(events.ids),
        batch.precedence_weights,
    )


@kernel
def presolve(albums: Albums, wanted: Integers, labels: Integers, objective: Floats) -> None:
    """Fill in the labels and the objective of those `wanted` albums that are quickly proved."""
    for n in wanted:
        model, scale, best = prepare(assemble(albums, n))
        (units, events), slots = model.scores.shape, model.role.shape[1]
        pairs = units * (units - 1) // 2
        if pairs * slots * slots > QUICK_WORK:
            continue
        scores, members = zeros(units, events), np.empty(units, np.int64)
        for i in range(units):
            members[i] = i
            for k in range(events):
                scores[i, k] = model.scores[i, k]
        messages = zeros(2 * pairs, slots).reshape(pairs, 2, slots)
        _, value, state, _ = descend(
            model, scores, members, messages, best, climb(model, best), np.int64(QUICK_PASSES)
        )
        if state == CLOSED:
            objective[n] = value * scale
            for i in range(units):
                labels[albums.unit_starts[n] + i] = best[i]


@kernel
def assemble(albums: Albums, n: int) -> Album:
    first_unit, first_event = albums.unit_starts[n], albums.event_starts[n]
    units, events = albums.unit_starts[n + 1] - first_unit, albums.event_starts[n + 1] - first_event
    scores, temporal = zeros(units, events), np.empty((units, events), np.bool_)
    for i in range(units):
        for k in range(events):
            temporal[i, k] = False
    for entry in range(albums.starts[n], albums.starts[n + 1]):
        i, k = albums.unit[entry] - first_unit, albums.event[entry] - first_event
        scores[i, k], temporal[i, k] = albums.score[entry], albums.temporal[entry]
    transition, precedence = zeros(events, events), zeros(events, events)
    local, overall = albums.transition_rows[first_event:], albums.precedence_rows[first_event:]
    for k in range(events):
        for m in range(events):
            transition[k, m] = albums.transitions[local[k], local[m]]
            precedence[k, m] = albums.precedences[overall[k], overall[m]]
            precedence[k, m] *= albums.precedence_weights[n]
    similarity = albums.similarity[first_unit : first_unit + units - 1]
    return Album(scores, temporal, similarity, transition, precedence)


@cache
def compile_presolve() -> None:
    """Compile or load them, so that no album's seconds include that."""
    ids, scores = np.zeros(1, np.int64), np.zeros(1)
    pairs, starts = EventPairs(ids, np.zeros((2, 2))), np.arange(2)
    batch = Batch(starts, ids, ids, scores, ids > 0, starts, ids, scores, pairs, pairs, scores)
    presolve(albums_of(batch, *numbered(batch)), ids[:0], ids, scores)
