"""The lasso as the docs state it: dense, one problem at a time, solved by scikit-learn."""

import numpy as np
from sklearn.linear_model import Lasso


def weighted_lasso(x, y, weights, penalties):
    """Columns scaled by their penalties leave a lasso whose penalty is 1."""
    coefficients = np.zeros(x.shape[1])
    used = np.isfinite(penalties) & (weights @ x > 0)
    if used.any():
        model = Lasso(1.0, fit_intercept=False, positive=True, tol=1e-13, max_iter=200_000)
        model.fit(x[:, used] / penalties[used], y, sample_weight=weights)
        coefficients[used] = model.coef_ / penalties[used]
    return coefficients


def is_top(codes, families):
    largest = (codes[:, :, None] * (families[:, None] == families)).max(axis=1)
    return (codes > 0) & (codes == largest)


def arrives(y, previous, families):
    return is_top(y, families) & ~is_top(previous, families)


def graph(x, y, previous, families, weights, closeness, people, constant, share, min_people, joint):
    """The coefficients, sources by targets."""
    kin = families[:, None] == families
    arrivals = y * arrives(y, previous, families)
    novelty = (0.9 * arrivals + 0.1 * y * is_top(y, families)) @ kin
    is_loop = np.tile(np.eye(len(kin), dtype=bool), (x.shape[1] // len(kin), 1))

    def evidence(row_weights):
        return np.where(is_loop, (x.T * row_weights) @ y, (x.T * row_weights) @ arrivals)

    def people_in(rows):
        return sum((evidence(rows * (people == one)) > 0) * 1 for one in set(people))

    w = weights * closeness / (weights @ closeness)
    is_branch = evidence(weights) > share * (x.T * weights) @ novelty
    is_branch &= people_in(np.ones(len(x))) >= min_people
    admitted = people_in(closeness >= 0.3246) >= np.where(is_branch, min(min_people, 1), min_people)
    penalties = np.where(admitted, constant + share * (x.T * w) @ novelty, np.inf)

    def solved(penalties):
        return np.column_stack(
            [weighted_lasso(x, y[:, d], w, penalties[:, d]) for d in range(len(kin))]
        )

    is_own = np.pad(kin, [(0, x.shape[1] - len(kin)), (0, 0)])
    if joint:
        return solved(penalties)
    return np.where(is_own, solved(np.where(is_own, penalties, np.inf)), solved(penalties))


def clock(first, second, bandwidth):
    distance = np.minimum((first - second) % 1440, (second - first) % 1440)
    return np.exp(-((distance / bandwidth) ** 2) / 2)
