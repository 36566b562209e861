"""Weighted k-means that gives the same centres on any number of threads."""

import warnings
from typing import TypeAlias

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

Matrix: TypeAlias = np.ndarray | sparse.csr_array


def kmeans(
    points: Matrix,
    clusters: int,
    *,
    weights: np.ndarray | None = None,
    seed: int = 0,
    restarts: int = 1,
    iterations: int = 30,
) -> tuple[np.ndarray, np.ndarray]:
    """Centres, heaviest first, and each point's cluster. Pass the points in the order of a key.

    There are fewer centres than `clusters` when there are fewer distinct points.
    """
    # Importing scikit-learn takes longer than a build that has nothing to cluster.
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    model = KMeans(
        min(clusters, points.shape[0]), n_init=restarts, max_iter=iterations, random_state=seed
    )
    # Threads add their partial sums in any order, and a last bit can move a point.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        labels = model.fit_predict(points, sample_weight=weights)
    mass = np.bincount(labels, weights, minlength=model.n_clusters)
    order = np.argsort(-mass.round(9), kind="stable")
    return model.cluster_centers_[order[: np.count_nonzero(mass)]], np.argsort(order)[labels]
