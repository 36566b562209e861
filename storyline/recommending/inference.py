"""The codewords of a stream's unknown photos (section 3.3).

The forward algorithm reaches past the last known photo, and forward-backward bridges two. EM
adapts the moves to the stream: codewords at which it arrives, in its gaps too, become likelier.
"""

from dataclasses import dataclass

import numpy as np

from storyline.recommending.chain import Chain, Moves
from storyline.recommending.streams import UNKNOWN, Codes, Stream

EM_ROUNDS = 2

GRAPH_WEIGHT = 50
"""A stream's own arrivals draw it back. The graph weighs as much as this many of them."""

FARTHER_END = 1 / 3
NEARNESS_POWER, BUSYNESS_POWER, BURST_POWER = 0.25, 0.7, 0.5
"""The strengths of `clock_factors`."""


@dataclass(frozen=True)
class _Step:
    """From one photo to the next. Arrays have a row per state and a column per pace."""

    leaving: np.ndarray
    moves: Moves
    arrivals: np.ndarray

    def forward(self, before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mass that stays, and the mass that moves."""
        leavers = before * self.leaving / self._totals
        own = self.arrivals * (leavers.sum(axis=0) - leavers)
        moved = GRAPH_WEIGHT * self.moves.forward(leavers) + own
        return before * (1 - self.leaving), moved.clip(min=0)

    def backward(self, after: np.ndarray) -> np.ndarray:
        own = self.arrivals * after
        moved = GRAPH_WEIGHT * self.moves.backward(after) + own.sum(axis=0) - own
        return after * (1 - self.leaving) + moved.clip(min=0) * self.leaving / self._totals

    @property
    def _totals(self) -> np.ndarray:
        return GRAPH_WEIGHT + self.arrivals.sum() - self.arrivals


@dataclass(frozen=True)
class _Sweep:
    """A run of unknown photos, given each pace."""

    marginals: np.ndarray
    likelihood: np.ndarray
    arrivals: np.ndarray


def unknown_states(
    chain: Chain, stream: Stream, descriptor: str, *, revisits: bool = True
) -> np.ndarray:
    """A distribution over the states for each photo that has no codeword, in order.

    Without `revisits` each such photo moves, and not to a codeword that the stream shows.
    """
    top = stream.codes[descriptor].top
    runs = np.flatnonzero(np.diff(top == UNKNOWN, prepend=False, append=False)).reshape(-1, 2)
    if not len(runs):
        return np.zeros((0, chain.size))
    has_bridges = any(start > 0 and stop < len(top) for start, stop in runs)
    adapts = revisits and (has_bridges or not chain.is_published)
    seen = _seen_arrivals(top, chain.size) * adapts
    pace_evidence = _pace_evidence(chain, stream, top)
    arrivals = seen
    for _ in range(EM_ROUNDS if adapts and has_bridges else 1):
        sweeps = [
            _sweep(chain, stream, descriptor, start, stop, arrivals, revisits)
            for start, stop in runs
        ]
        log_posterior = pace_evidence + sum(np.log(sweep.likelihood) for sweep in sweeps)
        paces = np.exp(log_posterior - log_posterior.max())
        paces /= paces.sum()
        arrivals = seen + sum(sweep.arrivals for sweep in sweeps) @ paces
    return np.concatenate([sweep.marginals @ paces for sweep in sweeps])


def move_targets(chain: Chain, stream: Stream, descriptor: str, photos: np.ndarray) -> np.ndarray:
    """For each of these photos: where it is, given those before it and that it has moved."""
    top, minutes, gaps = stream.codes[descriptor].top, stream.minutes, stream.gaps
    targets = np.zeros((len(photos), chain.size))
    for row, photo in enumerate(photos):
        arrivals = _seen_arrivals(top[:photo], chain.size) * (not chain.is_published)
        step = _Step(np.ones((1, 1)), chain.moves(minutes[photo], gaps[photo]), arrivals[:, None])
        moved = step.forward(_state(chain, stream.codes[descriptor], photo - 1))[1]
        targets[row] = _hinted(chain, stream, descriptor, photo, moved)[:, 0]
    return targets


def clock_factors(chain: Chain, stream: Stream, descriptor: str) -> np.ndarray:
    """For each unknown photo between two known ones, what its time adds to the chain's belief.

    A chain counts photos more than minutes, so it overrates the end that is farther in time.
    It also knows little of the hours at which each codeword is busy, and of its long bursts.
    """
    top, seconds = stream.codes[descriptor].top, stream.seconds
    known, unknown = np.flatnonzero(top != UNKNOWN), np.flatnonzero(top == UNKNOWN)
    factors = np.ones((len(unknown), chain.size))
    following = np.searchsorted(known, unknown)
    rows = np.flatnonzero((following > 0) & (following < len(known)) & (not chain.is_published))
    before, photo, after = known[following[rows] - 1], unknown[rows], known[following[rows]]
    factors[rows] = (
        chain.busyness(stream.minutes[photo]) ** BUSYNESS_POWER * chain.bursts**BURST_POWER
    )
    since, until = seconds[photo] - seconds[before], seconds[after] - seconds[photo]
    lean = ((until + 60) / (since + 60)) ** NEARNESS_POWER
    differ = top[before] != top[after]
    factors[rows, top[before]] *= (lean * FARTHER_END ** (since > until)) ** differ
    factors[rows, top[after]] *= (FARTHER_END ** (until > since) / lean) ** differ
    return factors


def _hinted(
    chain: Chain, stream: Stream, descriptor: str, photo: int, moved: np.ndarray
) -> np.ndarray:
    """The mass that moves to this photo from a known one, with no move below its least share."""
    before = {name: codes.top[:photo] for name, codes in stream.codes.items()}
    least = chain.least_shares(stream.minutes[photo], before)
    least[before[descriptor][-1]] = 0
    totals = moved.sum(axis=0)
    raised = np.maximum(moved, np.outer(least, totals))
    return raised * totals / raised.sum(axis=0).clip(min=np.finfo(float).tiny)


def _seen_arrivals(top: np.ndarray, size: int) -> np.ndarray:
    before = np.concatenate([[size], top[:-1]])
    return np.bincount(
        top[(top != before) & (top != UNKNOWN) & (before != UNKNOWN)], minlength=size
    )


def _pace_evidence(chain: Chain, stream: Stream, top: np.ndarray) -> np.ndarray:
    """The log of each pace's prior, and of its likelihood over neighbours that are both known."""
    gaps = stream.gaps
    later = 1 + np.flatnonzero((top[1:] != UNKNOWN) & (top[:-1] != UNKNOWN) & (gaps[1:] > 0))
    leaving = chain.leaving(top[later - 1], stream.minutes[later], gaps[later])
    has_left = (top[later] != top[later - 1])[:, None]
    return np.log(chain.pace_prior) + np.log(np.where(has_left, leaving, 1 - leaving)).sum(axis=0)


def _state(chain: Chain, codes: Codes, photo: int) -> np.ndarray:
    """A known photo, as a column: its top codeword, or the paper's x."""
    weights = codes.weights[photo] if chain.is_published else np.ones(1)
    state = np.zeros((chain.size, 1))
    np.add.at(state[:, 0], codes.states[photo, : len(weights)], weights)
    return state


def _sweep(
    chain: Chain,
    stream: Stream,
    descriptor: str,
    start: int,
    stop: int,
    arrivals: np.ndarray,
    revisits: bool,
) -> _Sweep:
    """Forward-backward over the unknown photos from `start` up to `stop`."""
    codes, has_end = stream.codes[descriptor], stop < len(stream)
    minutes, gaps = stream.minutes[start : stop + 1], stream.gaps[start : stop + 1]
    leaving = chain.leaving(np.arange(chain.size), minutes[:, None], gaps[:, None])
    allowed = np.ones((chain.size, 1))
    if not revisits:
        leaving[:] = 1
        allowed[codes.top[codes.top != UNKNOWN]] = 0
    steps = [
        _Step(chance, chain.moves(minute, gap), arrivals[:, None])
        for chance, minute, gap in zip(leaving, minutes, gaps, strict=True)
    ]

    forward, moved = np.zeros_like(leaving), np.zeros_like(leaving)
    for index, step in enumerate(steps):
        if start + index == 0:
            forward[0] = chain.opening(minutes[0])[:, None]
        else:
            before = forward[index - 1] if index else _state(chain, codes, start - 1)
            stayed, moved[index] = step.forward(before)
            if not index:
                moved[0] = _hinted(chain, stream, descriptor, start, moved[0])
            forward[index] = stayed + moved[index]
        forward[index] *= allowed if start + index < stop else 1

    backward = np.ones_like(leaving)
    if has_end:
        backward[-1] = _state(chain, codes, stop)
        for index in range(len(steps) - 1, 0, -1):
            backward[index - 1] = steps[index].backward(backward[index]) * allowed

    joint = forward * backward
    totals = joint.sum(axis=1, keepdims=True).clip(min=np.finfo(float).tiny)
    # Photos after the last known one are no evidence, of the pace or of the moves.
    expected = (moved * backward / totals).sum(axis=0) * has_end
    return _Sweep((joint / totals)[: stop - start], totals[-1, 0] ** has_end, expected)
