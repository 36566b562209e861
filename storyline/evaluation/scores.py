"""Scores with 95% bootstrap intervals. Users are resampled whole: their cases are alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.stats import bootstrap


@dataclass(frozen=True)
class Score:
    method: str
    metric: str
    value: float
    low: float | None
    high: float | None
    cases: int
    users: int


def mean_scores(cases: pl.DataFrame, seed: int) -> list[Score]:
    """The weighted mean of each method and metric, in order of first appearance.

    `cases` has the columns method, metric, user_id, value and, optionally, weight: the number
    of cases that a row stands for. Rows without a value are left out.
    """
    weight = pl.col("weight") if "weight" in cases.columns else pl.lit(1)
    valued = cases.with_columns(weight=weight).drop_nulls("value").filter(pl.col("weight") > 0)
    scores = []
    for (method, metric), rows in valued.group_by("method", "metric", maintain_order=True):
        users = (
            rows.group_by("user_id")
            .agg(total=(pl.col("value") * pl.col("weight")).sum(), weight=pl.col("weight").sum())
            .sort("user_id")
        )
        totals, weights = users["total"].to_numpy(), users["weight"].to_numpy()
        estimate = _estimate((totals, weights), _ratio, seed, resamples=1000)
        scores.append(Score(method, metric, *estimate, round(weights.sum()), len(users)))
    return scores


def statistic_score(
    method: str,
    metric: str,
    user_ids: pl.Series,
    statistic: Callable[[np.ndarray], float],
    seed: int,
) -> Score:
    """A score that is no mean, such as ARI. `statistic` takes indices of cases, with repeats."""
    by_user = user_ids.to_frame("user_id").with_row_index().group_by("user_id").agg("index")
    cases = [np.array(indices) for indices in by_user.sort("user_id")["index"].to_list()]

    def of_users(users: np.ndarray) -> float:
        return statistic(np.concatenate([cases[user] for user in users]))

    estimate = _estimate((np.arange(len(cases)),), of_users, seed, resamples=200)
    return Score(method, metric, *estimate, len(user_ids), len(cases))


def _ratio(totals: np.ndarray, weights: np.ndarray, axis: int = -1) -> np.ndarray:
    return totals.sum(axis=axis) / weights.sum(axis=axis)


def _estimate(
    per_user: tuple[np.ndarray, ...], statistic: Callable, seed: int, resamples: int
) -> tuple[float, float | None, float | None]:
    value = float(statistic(*per_user))
    if len(per_user[0]) < 2:
        return value, None, None
    interval = bootstrap(
        per_user,
        statistic,
        paired=True,
        n_resamples=resamples,
        batch=100,
        method="percentile",
        rng=seed,
    ).confidence_interval
    return value, float(interval.low), float(interval.high)
