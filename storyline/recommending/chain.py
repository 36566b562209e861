"""One descriptor's transitions, assembled for a time of day and a gap from what SQL estimated."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import polars as pl
from scipy import sparse

from storyline.recommending.hints import Hints
from storyline.settings import Settings

MINUTES_PER_DAY = 1440

# Some outings linger and others hurry: a stream's odds of leaving are scaled by one of these.
PACES = np.exp(1.2 * np.arange(-2, 3))
PACE_PRIOR = np.exp(-(np.arange(-2, 3) ** 2) / 2)

# Keeps every transition possible, so that any two photos can be bridged.
FLOOR = 1e-9
CACHED_ENTRIES = 2_000_000


@dataclass(frozen=True)
class Moves:
    """Where a move goes: `listed + outer(spread, popularity)`. Rows sum to 1; the diagonal is 0."""

    listed: sparse.csr_array
    transposed: sparse.csc_array
    spread: np.ndarray
    popularity: np.ndarray

    def forward(self, sources: np.ndarray) -> np.ndarray:
        return self.transposed @ sources + np.outer(self.popularity, self.spread @ sources)

    def backward(self, targets: np.ndarray) -> np.ndarray:
        return self.listed @ targets + np.outer(self.spread, self.popularity @ targets)


class Chain:
    """States are the descriptor's codewords in the order of their ids.

    The frames are its rows of chain_states, chain_links and chain_gaps, and the graphs' edges.
    """

    def __init__(
        self,
        states: pl.DataFrame,
        links: pl.DataFrame,
        edges: pl.DataFrame,
        gaps: pl.DataFrame,
        smoothing: dict[str, float],
        hints: Hints,
        settings: Settings,
    ) -> None:
        self.codeword_ids = states["codeword_id"].to_numpy()
        self.labels: list[str] = states["label"].to_list()
        self.size = len(states)
        self.is_published = settings.estimator == "kernel"
        self.pace_prior = np.ones(1) if self.is_published else PACE_PRIOR
        self._hints, self._time_step = hints, settings.time_step
        self._smoothing = smoothing
        self._popularity = states["popularity"].to_numpy()
        self._unlisted = states["unlisted_share"].to_numpy() + FLOOR
        self._odds_ratios = np.outer(states["odds_ratio"].to_numpy(), PACES)
        self.bursts = states["burst"].to_numpy()
        self._by_hour = states["users_by_hour"].to_numpy().T
        leaving = gaps.sort("octave")["leaving"].to_numpy() if len(gaps) else np.array([0.5])
        self._log_odds = np.log(leaving / (1 - leaving))
        if self.is_published:
            # It has no all-day graph. Off its edges, only the floor is left.
            links = edges.filter(pl.col("source_id") != pl.col("target_id"))
            links = links.unique(["source_id", "target_id"])
            targets = np.searchsorted(self.codeword_ids, links["target_id"].to_numpy())
            links = links.with_columns(probability=self._popularity[targets], log_gap=0.0)
            self._unlisted = np.ones(self.size)
        self._set_links(links)
        self._set_graphs(edges, settings.time_step)
        self._gap_fit = cache(self._fit_of_gap)
        self._moves = lru_cache(max(CACHED_ENTRIES // len(self._keys), 1))(self._assemble)

    def opening(self, minute: int) -> np.ndarray:
        """The codeword of a photo that has none before it."""
        users = self._by_hour[minute // 60] + self._popularity
        return users / users.sum()

    def busyness(self, minutes: np.ndarray) -> np.ndarray:
        """By minute and state: its people at that hour, over those that its popularity explains."""
        users = self._by_hour[minutes // 60]
        shares = self._by_hour.sum(axis=0) / max(self._by_hour.sum(), FLOOR)
        return (users + 5) / (users.sum(axis=1, keepdims=True) * shares + 5)

    def least_shares(self, minute: int, before: Mapping[str, np.ndarray]) -> np.ndarray:
        """What the edges from the other descriptors and from earlier photos assure each move."""
        return self._hints.least_shares(self.size, self._graph_at[minute] * self._time_step, before)

    def leaving(self, states: np.ndarray, minutes: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """The chance of leaving each state, with a last axis of paces. The arguments broadcast."""
        if self.is_published:
            chance = 1 - self._staying[self._graph_at[minutes], states][..., None]
        else:
            octaves = np.log2(np.maximum(gaps, 1))
            log_odds = np.interp(octaves, np.arange(len(self._log_odds)), self._log_odds)
            odds = np.exp(log_odds)[..., None] * self._odds_ratios[states]
            chance = odds / (1 + odds)
        return chance.clip(FLOOR, 1 - FLOOR if self.size > 1 else FLOOR)

    def moves(self, minute: int, gap: float | None) -> Moves:
        """Where a move goes. With no gap given, these are the odds of `storyline_edges`."""
        if gap is None or self.is_published:
            return self._moves(self._graph_at[minute], None)
        # The same scale as SQL's log_gap, in steps that make the matrices worth caching.
        return self._moves(self._graph_at[minute], round(2 * np.log(gap + 10)) / 2)

    def _set_links(self, links: pl.DataFrame) -> None:
        # The diagonal is listed too, with probability 0, which keeps popularity away from it.
        keys = np.concatenate([self._keys_of(links), np.arange(self.size) * (self.size + 1)])
        order = np.argsort(keys)
        self._keys = keys[order]
        self._probabilities = np.pad(links["probability"].to_numpy() + FLOOR, (0, self.size))[order]
        self._log_gaps = np.pad(links["log_gap"].to_numpy(), (0, self.size))[order]
        self._sources, self._targets = np.divmod(self._keys, self.size)
        self._row_starts = np.searchsorted(self._sources, np.arange(self.size + 1))

    def _set_graphs(self, edges: pl.DataFrame, time_step: int) -> None:
        apart = np.abs(
            np.arange(MINUTES_PER_DAY)[:, None] - np.arange(0, MINUTES_PER_DAY, time_step)
        )
        self._graph_at = np.minimum(apart, MINUTES_PER_DAY - apart).argmin(axis=1)
        self._staying = np.ones((apart.shape[1], self.size))
        self._evidence = {}
        for (minute,), graph in edges.partition_by("minute", as_dict=True).items():
            keys = self._keys_of(graph)
            sources, targets = np.divmod(keys, self.size)
            is_loop = sources == targets
            staying = self._staying[minute // time_step]
            staying[sources] = 0
            staying[sources[is_loop]] = graph["probability"].to_numpy()[is_loop]
            evidence = np.where(is_loop, 0, graph["evidence"].to_numpy())
            entries = np.searchsorted(self._keys, keys[evidence > 0])
            self._evidence[minute // time_step] = (entries, evidence[evidence > 0])

    def _keys_of(self, pairs: pl.DataFrame) -> np.ndarray:
        sources = np.searchsorted(self.codeword_ids, pairs["source_id"].to_numpy())
        return sources * self.size + np.searchsorted(
            self.codeword_ids, pairs["target_id"].to_numpy()
        )

    def _fit_of_gap(self, log_gap: float | None) -> tuple[np.ndarray | float, float]:
        """The gap's likelihood on each link and off them: Student's t around their usual gaps."""
        if log_gap is None:
            return 1.0, 1.0
        usual = np.append(self._log_gaps, self._smoothing["log_gap"])
        density = (1 + ((log_gap - usual) / self._smoothing["log_gap_spread"]) ** 2 / 5) ** -3
        return density[:-1], density[-1]

    def _assemble(self, graph: int, log_gap: float | None) -> Moves:
        shrinkage = max(self._smoothing["shrinkage"], FLOOR)
        weights = shrinkage * self._probabilities
        if graph in self._evidence:
            entries, evidence = self._evidence[graph]
            weights[entries] += evidence
        on_links, off_links = self._gap_fit(log_gap)
        spread = shrinkage * self._unlisted * off_links
        weights = weights * on_links - spread[self._sources] * self._popularity[self._targets]
        totals = np.add.reduceat(weights, self._row_starts[:-1]) + spread
        totals[totals <= 0] = np.inf  # A lone codeword has nowhere to go.
        listed = sparse.csr_array(
            (weights / totals[self._sources], self._targets, self._row_starts),
            shape=(self.size, self.size),
        )
        return Moves(listed, listed.T, spread / totals, self._popularity)
