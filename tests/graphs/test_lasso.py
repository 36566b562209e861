from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from storyline.errors import StorylineError
from storyline.solvers.lasso import solve as lasso
from storyline.solvers.lasso import spool, sums
from storyline.solvers.lasso.changes import _mark_tops
from storyline.solvers.lasso.moments import add_moments, add_people, multiply
from storyline.solvers.lasso.rehearsal import rehearse
from storyline.solvers.lasso.samples import Samples
from storyline.solvers.lasso.solve import Penalty, solve
from storyline.solvers.lasso.targets import _gather_cells, _solve_fits
from tests.graphs import oracle

KERNEL = oracle.clock(60 * np.arange(24)[:, None], np.array([0, 500, 1000]), 120)
FAMILIES = np.arange(6) % 2


def random_regression(seed, samples=150, sources=12, targets=6):
    random = np.random.default_rng(seed)
    x = random.random((samples, sources)) * (random.random((samples, sources)) < 0.35)
    x[:, 1] = x[:, 0] * random.uniform(0.8, 1.2, samples)
    truth = random.random((sources, targets)) * (random.random((sources, targets)) < 0.3)
    y = (x @ truth + random.random((samples, targets))) * (random.random((samples, targets)) < 0.5)
    return Samples(
        x=sparse.csr_array(x),
        y=sparse.csr_array(y),
        previous=sparse.csr_array(x[:, :targets]),
        weights=random.random(samples),
        people=np.sort(random.integers(0, 12, samples)),
        slots=random.integers(0, 24, samples),
    )


def graphs(samples, penalty, executor=None, *, batches=1, joint=True):
    parts = [
        Samples(
            **{
                name: each[samples.people % batches == batch]
                for name, each in vars(samples).items()
            }
        )
        for batch in range(batches)
    ]
    found = solve(parts, KERNEL, FAMILIES, penalty, executor, joint=joint)
    dense = np.zeros((KERNEL.shape[1], samples.x.shape[1], samples.y.shape[1]))
    dense[found.fits, found.sources, found.targets] = found.values
    return dense


@given(
    seed=st.integers(0, 10_000),
    penalty=st.sampled_from(
        [Penalty(1e-4), Penalty(0.02), Penalty(0, 0.1, 2), Penalty(1e-3, 0.5, 3), Penalty(0, 1, 1)]
    ),
    joint=st.booleans(),
)
def test_coefficients_equal_scikit_learns(seed, penalty, joint):
    problem = random_regression(seed)
    for fit, ours in enumerate(graphs(problem, penalty, joint=joint)):
        theirs = oracle.graph(
            problem.x.toarray(),
            problem.y.toarray(),
            problem.previous.toarray(),
            FAMILIES,
            problem.weights,
            KERNEL[problem.slots, fit],
            problem.people,
            **vars(penalty),
            joint=joint,
        )
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


@given(seed=st.integers(0, 10_000), constant=st.sampled_from([0, 1e-6, 1e-3]))
def test_singular_problems_meet_the_optimality_conditions(seed, constant):
    problem = random_regression(seed, samples=8, sources=18)
    problem = replace(problem, x=sparse.hstack([problem.x, problem.x], "csr"))
    x, y = problem.x.toarray(), problem.y.toarray()
    for fit, coefficients in enumerate(graphs(problem, Penalty(constant))):
        weights = problem.weights * KERNEL[problem.slots, fit]
        gradient = (x.T * weights / weights.sum()) @ (y - x @ coefficients) - constant
        assert gradient.max() < 1e-6
        assert np.abs(gradient[coefficients > 0]).max(initial=0) < 1e-6


def test_batches_jobs_and_threads_do_not_change_the_result(monkeypatch):
    problem, penalty = random_regression(0), Penalty(0, 0.1, 2)
    whole = graphs(problem, penalty)
    monkeypatch.setattr(spool, "HELD_BYTES", 6000)
    monkeypatch.setattr(sums, "PRODUCTS_PER_JOB", 100)
    monkeypatch.setattr(lasso, "PAIRS_AT_ONCE", 30)
    monkeypatch.setattr(lasso, "MOMENTS_AT_ONCE", 20)
    monkeypatch.setattr(lasso, "CANDIDATES_PER_JOB", 3)
    with ThreadPoolExecutor(2) as pool:
        assert whole.any()
        assert (graphs(problem, penalty, pool) == whole).all()
        np.testing.assert_allclose(graphs(problem, penalty, pool, batches=5), whole, atol=1e-12)


def test_compiling_ahead_leaves_nothing_to_compile():
    rehearse()
    graphs(random_regression(0), Penalty(0, 0.1, 2), joint=False)
    compiled = [multiply, add_moments, add_people, _mark_tops, _gather_cells, _solve_fits]
    assert [len(each.signatures) for each in compiled] == [1] * len(compiled)


def test_standing_still_between_two_nodes_is_no_move(scratch):
    codes = "[(1, 7, 0.6), (1, 8, 0.4), (2, 7, 0.6), (2, 8, 0.4)]"
    pairs = "[(1, 2, 1, 1, 1, 0, 1), (1, 2, 1, 1, 1, 0, 2)]"
    edges = call(scratch, codes, pairs, penalty="(0, 0.04, 2)")
    assert {(edge["source"], edge["target"]) for edge in edges} == {(7, 7), (8, 8)}


def call(database, codes, pairs, penalty="(0.05, 0, 0)"):
    query = f"SELECT transition_lasso({codes}, {pairs}, NULL, NULL, {penalty})"
    return database.execute(query)[0][0]


def test_the_function_takes_any_ids_and_rows_without_codes(scratch):
    codes = "[(-7, 900, 1), (50, 3, 1), (4, 900, 1)]"
    pairs = "[(-7, 50, 1, 1, 3, 0, 8), (4, 99, 1, 1, 1, 0, 8)]"
    assert call(scratch, codes, pairs) == [
        {"fit": 0, "lag": 1, "source": 900, "target": 3, "coefficient": pytest.approx(0.75 - 0.05)}
    ]
    assert call(scratch, codes, pairs, penalty="(1, 0, 0)") == []
    assert call(scratch, codes, "[(4, 50, 1, 0, 0, 0, 8)]") == []
    assert call(scratch, codes, "NULL") == call(scratch, "[]", pairs) == []


@pytest.mark.parametrize(
    ("codes", "pairs", "penalty", "message"),
    [
        ("[(1, 1, -1)]", "[(1, 1, 1, 1, 1, 0, 0)]", "NULL", "value in codes"),
        ("[(1, 1, 1)]", "[(1, 1, 1, 'nan'::DOUBLE, 1, 0, 0)]", "NULL", "gain in pairs"),
        ("[(1, 1, 1)]", "[(NULL, 1, 1, 1, 1, 0, 0)]", "NULL", "NULL source"),
        ("[(1, 1, 1)]", "[(1, 1, 1, 1, 1, 0, 0)]", "(-1, 0, 0)", "constant in penalty"),
        ("[(1, 1, 1)]", "[(1, 2, 1, 1, 1, 0, 0), (3, 2, 1, 1, 1, 0, 0)]", "NULL", "twice"),
    ],
)
def test_the_function_names_bad_input(scratch, codes, pairs, penalty, message):
    with pytest.raises(StorylineError, match=message):
        call(scratch, codes, pairs, penalty)
