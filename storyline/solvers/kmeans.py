"""Weighted k-means that gives the same centres on any number of threads."""

import warnings
from typing import TypeAlias

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

Matrix: TypeAlias = np.ndarray | sparse.csr_array

JUDGES, CANDIDATES = 4000, 2000


def kmeans(
    points: Matrix,
    clusters: int,
    *,
    weights: np.ndarray | None = None,
    seed: int = 0,
    restarts: int = 1,
    iterations: int = 30,
    draws: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Centres, heaviest first, and each point's cluster. Pass the points in the order of a key.

    There are fewer centres than `clusters` when there are fewer distinct points.
    With `draws`, a number from 0 to 1 that each point keeps from fit to fit, the start is not
    random, and a few points more or less leave the clusters nearly as they were.
    """
    # Importing scikit-learn takes longer than a build that has nothing to cluster.
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # Threads add their partial sums in any order, and a last bit can move a point.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = KMeans(
            min(clusters, points.shape[0]), n_init=restarts, max_iter=iterations, random_state=seed
        )
        if draws is not None:
            start = _steady_start(points, clusters, weights, draws)
            model.set_params(n_clusters=len(start), init=start, n_init=1)
        labels = model.fit_predict(points, sample_weight=weights)
    mass = np.bincount(labels, weights, minlength=model.n_clusters)
    order = np.argsort(-mass.round(9), kind="stable")
    return model.cluster_centers_[order[: np.count_nonzero(mass)]], np.argsort(order)[labels]


def _steady_start(
    points: Matrix, clusters: int, weights: np.ndarray | None, draws: np.ndarray
) -> np.ndarray:
    """Points to start from: in turn, the one that would bring the others nearest to a centre.

    k-means++ draws by position in the array, so one point less changes all of its later picks.
    Here the points with the lowest draws are the candidates and the judges.
    """
    from sklearn.metrics.pairwise import euclidean_distances

    weights = np.ones(len(draws)) if weights is None else weights
    order = np.argsort(draws / weights, kind="stable")
    judges, candidates = order[:JUDGES], points[order[: max(CANDIDATES, clusters)]]
    votes = weights[judges]
    if len(order) > JUDGES:
        # A light point that was drawn stands for those that were not.
        votes = votes.clip(min=weights[order[JUDGES]] / draws[order[JUDGES]])
    distances = euclidean_distances(points[judges], candidates, squared=True).astype(np.float64)
    chosen = [int((votes @ distances).argmin())]
    nearest = distances[:, chosen[0]].copy()
    gains = votes @ (nearest[:, None] - distances).clip(min=0)
    negligible = 1e-12 * gains.max()
    while len(chosen) < clusters and gains.max() > negligible:
        chosen.append(int(gains.argmax()))
        moved = np.flatnonzero(distances[:, chosen[-1]] < nearest)
        before, after = nearest[moved, None], distances[moved, chosen[-1], None]
        gains -= votes[moved] @ (before - distances[moved].clip(after, before))
        nearest[moved] = after[:, 0]
    start = candidates[chosen]
    return start.toarray() if sparse.issparse(start) else start
