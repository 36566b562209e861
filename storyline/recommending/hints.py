"""What the other descriptors and the earlier photos say about one descriptor's next move."""

from collections.abc import Mapping

import numpy as np
import polars as pl

STATES = 1 << 20
COLUMNS = ["key", "target", "low"]


class Hints:
    """The descriptor's rows of crowd_hints.sql, sorted for look-up by minute and source."""

    def __init__(self, edges: pl.DataFrame | None = None) -> None:
        self._edges = {}
        if edges is not None:
            key = pl.col("minute").cast(pl.Int64) * STATES + pl.col("source")
            for origin, own in edges.with_columns(key=key).group_by("source_descriptor", "lag"):
                self._edges[origin] = [each.to_numpy() for each in own.sort("key")[COLUMNS]]

    def least_shares(self, size: int, minute: int, before: Mapping[str, np.ndarray]) -> np.ndarray:
        """By state, the share that some edge assures. `before` has each descriptor's top states."""
        least = np.zeros(size)
        for (descriptor, lag), (keys, targets, lows) in self._edges.items():
            if lag <= len(before[descriptor]):
                key = minute * STATES + int(before[descriptor][-lag])
                rows = slice(*np.searchsorted(keys, [key, key + 1]))
                least[targets[rows]] = np.maximum(least[targets[rows]], lows[rows])
        return least
