"""Ranked suggestions for the gaps of one stream."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
lazy from scipy.optimize import linear_sum_assignment

from storyline.errors import StorylineError
from storyline.recommending.inference import clock_factors, unknown_states
from storyline.recommending.model import Chains
from storyline.recommending.picking import Picker
from storyline.recommending.streams import UNKNOWN, Stream

Beliefs = dict[str, np.ndarray]
"""By descriptor, a distribution over its states for each gap. The first one names the codewords."""


@dataclass(frozen=True)
class Suggestion:
    gap: int
    rank: int
    state: int
    probability: float
    photo_id: str | None


def believe(
    chains: Chains,
    stream: Stream,
    gaps: np.ndarray,
    *,
    descriptor: str | None = None,
    revisits: bool = True,
) -> Beliefs:
    """What each descriptor that the stream has expects at `gaps`, rows with no codewords."""
    present = [name for name in chains if (stream.codes[name].top != UNKNOWN).any()]
    leading = descriptor or next(iter(present or chains))
    if not revisits:
        _check_room(chains[leading].size, stream.codes[leading].top)
    beliefs = {}
    for name in dict.fromkeys([leading, *present]):
        unknown = np.flatnonzero(stream.codes[name].top == UNKNOWN)
        states = unknown_states(chains[name], stream, name, revisits=revisits or name != leading)
        if revisits:
            states *= clock_factors(chains[name], stream, name)
            states /= states.sum(axis=1, keepdims=True)
        beliefs[name] = states[np.searchsorted(unknown, gaps)]
    return beliefs


def suggest(
    beliefs: Beliefs, minutes: np.ndarray, picker: Picker, *, top: int = 1, revisits: bool = True
) -> Iterator[Suggestion]:
    """Up to `top` codewords per gap, each with a photo. Better ranks get the better photos."""
    descriptor, probabilities = next(iter(beliefs.items()))
    # Rounded, so that the last bits of a parallel sum do not decide a tie.
    priorities = probabilities.astype(np.float32)
    if not revisits:
        priorities[np.arange(len(priorities)), _distinct_states(priorities)] = np.inf
    ranked = np.argsort(-priorities, axis=1, kind="stable")[:, :top]
    for rank, states in enumerate(ranked.T, start=1):
        for gap, state in enumerate(states):
            if revisits or priorities[gap, state] > 0:
                at_gap = {name: belief[gap] for name, belief in beliefs.items()}
                photo_id = picker.pick(descriptor, state, at_gap, minutes[gap])
                yield Suggestion(gap, rank, int(state), float(probabilities[gap, state]), photo_id)


def _distinct_states(probabilities: np.ndarray) -> np.ndarray:
    """A different state for each gap: those likeliest to occur at all, in their likeliest order."""
    chosen = np.argsort(-probabilities.sum(axis=0), kind="stable")[: len(probabilities)]
    return chosen[linear_sum_assignment(probabilities[:, chosen], maximize=True)[1]]


def _check_room(size: int, top: np.ndarray) -> None:
    gaps, free = np.sum(top == UNKNOWN), size - len(np.unique(top[top != UNKNOWN]))
    if gaps > free:
        raise StorylineError(
            f"A stream has {gaps} gaps, and only {free} codewords that it has not visited. "
            "Ask for fewer, or leave out --no-revisits."
        )
