"""Weighted k-means that gives the same centres on any number of threads."""

import heapq
import warnings
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits
lazy from sklearn.cluster import KMeans
lazy from sklearn.exceptions import ConvergenceWarning

type Matrix = np.ndarray | sparse.csr_array

JUDGES, CANDIDATES = 4000, 2000
ITERATIONS = 30
_BLOCK = 512


def kmeans(
    points: Matrix,
    clusters: int,
    *,
    weights: np.ndarray | None = None,
    seed: int = 0,
    restarts: int = 1,
) -> tuple[np.ndarray, np.ndarray]:
    """Centres, heaviest first, and each point's cluster. Pass the points in the order of a key.

    There are fewer centres than `clusters` when there are fewer distinct points.
    """
    # Threads add their partial sums in any order, and a last bit can move a point.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = KMeans(
            min(clusters, points.shape[0]), n_init=restarts, max_iter=ITERATIONS, random_state=seed
        )
        labels = model.fit_predict(points, sample_weight=weights)
    return _heaviest_first(model.cluster_centers_, labels, weights)


def steady_kmeans(
    points: Matrix, clusters: int, weights: np.ndarray, draws: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `kmeans`, where a few points more or less leave the clusters nearly as they were.

    `draws` has a number from 0 to 1 that each point keeps from fit to fit.
    """
    with threadpool_limits(1):
        centres = points[steady_start(points, clusters, weights, draws)]
        centres = centres.toarray() if sparse.issparse(centres) else centres
        labels = _nearest(points, centres)
        for _ in range(ITERATIONS):
            masses = np.bincount(labels, weights, minlength=len(centres))
            shares = (weights / masses[labels]).astype(points.dtype)
            entries = shares, (labels, np.arange(len(labels)))
            means = sparse.csr_array(entries, (len(centres), len(labels))) @ points
            centres[masses > 0] = (means.toarray() if sparse.issparse(means) else means)[masses > 0]
            before, labels = labels, _nearest(points, centres)
            if np.array_equal(before, labels):
                break
    return _heaviest_first(centres, labels, weights)


def steady_start(
    points: Matrix, clusters: int, weights: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """The rows to start from: in turn, the one that would bring the others nearest to a centre.

    k-means++ draws by position in the array, so one point less changes all of its later picks.
    Here the points with the lowest draws are the candidates and the judges.
    """
    order = np.argsort(draws / weights, kind="stable")
    judges, candidates = points[order[:JUDGES]], order[: max(CANDIDATES, clusters)]
    votes = weights[order[:JUDGES]]
    if len(order) > JUDGES:
        # A light point that was drawn stands for those that were not.
        votes = votes.clip(min=weights[order[JUDGES]] / draws[order[JUDGES]])
    costs = np.empty((len(candidates), len(votes)), dtype=np.float32)
    for rows, distances in _squared_distances(points[candidates], judges):
        costs[rows] = distances.clip(min=0) * votes
    chosen = [int(costs.sum(axis=1).argmin())]
    least = costs[chosen[0]].copy()

    def change(candidate: int) -> tuple[float, int]:
        return float(np.minimum(costs[candidate] - least, 0).sum()), candidate

    # A candidate's gain only shrinks, so one that leads on its fresh gain leads them all.
    waiting = sorted(map(change, range(len(candidates))))
    negligible = 1e-12 * waiting[0][0]
    while len(chosen) < clusters and waiting[0][0] < negligible:
        if (fresh := change(waiting[0][1])) == waiting[0]:
            chosen.append(fresh[1])
            least = np.minimum(least, costs[fresh[1]])
        else:
            heapq.heapreplace(waiting, fresh)
    return candidates[chosen]


def _nearest(points: Matrix, centres: np.ndarray) -> np.ndarray:
    return np.concatenate([each.argmin(axis=1) for _, each in _squared_distances(points, centres)])


def _squared_distances(points: Matrix, others: Matrix) -> Iterator[tuple[slice, np.ndarray]]:
    """Some rows of the table at a time."""
    norms, other_norms = ((each * each).sum(axis=1) for each in (points, others))
    doubled = -2 * others.T
    doubled = (
        sparse.csr_array(doubled) if sparse.issparse(doubled) else np.ascontiguousarray(doubled)
    )
    for start in range(0, points.shape[0], _BLOCK):
        rows = slice(start, start + _BLOCK)
        table = points[rows] @ doubled
        table = table if isinstance(table, np.ndarray) else table.toarray()
        table += other_norms
        table += norms[rows, None]
        yield rows, table


def _heaviest_first(
    centres: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    mass = np.bincount(labels, weights, minlength=len(centres))
    order = np.argsort(-mass.round(9), kind="stable")
    return centres[order[: np.count_nonzero(mass)]], np.argsort(order)[labels]
