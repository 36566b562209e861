from typing import Literal

from storyline.settings.fields import SettingsGroup, setting


class RecommendingSettings(SettingsGroup):
    """Probabilities and recommendation"""

    estimator: Literal["shrunk", "kernel"] = setting(
        "shrunk",
        "`kernel` takes each edge's share of the transitions near a time of day. `shrunk` pulls "
        "that toward the all-day graph, and lets `predict` use the time between photos.",
        paper="kernel",
    )
    moves_per_user: float = setting(
        3.0,
        "The most that one person's moves from one codeword count for. 0 is no limit.",
        ge=0,
        paper=0.0,
    )
