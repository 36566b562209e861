import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.album_problems import generated_album
from storyline.errors import StorylineError
from storyline.solvers.album import search
from storyline.solvers.album.problem import Album
from storyline.solvers.album.solve import solve


def random_album(seed, units, events, *, coupling=1.0, temporal=0.7, levels=None):
    """Strong random couplings, so that the relaxation is often loose. Few `levels` make ties."""
    random = np.random.default_rng(seed)

    def draw(*shape):
        return random.integers(levels, size=shape) / 4 if levels else random.random(shape)

    return Album(
        draw(units, events),
        random.random((units, events)) < temporal,
        draw(units - 1),
        draw(events, events),
        draw(events, events) * coupling,
    )


def frustrated_album(seed, units, events):
    """Every pair of units would rather differ, which the relaxation grants and no labelling can."""
    album = random_album(seed, units, events, temporal=1.0)
    return album._replace(precedence=album.precedence / 4 + 1 - np.eye(events))


def objective(album, labellings):
    """The paper's equations 3 to 5, for each row of `labellings`."""
    x = np.atleast_2d(labellings).T
    total = sum(album.scores[i, x[i]] for i in range(len(x)))
    for i, j in combinations(range(len(x)), 2):
        counts = album.temporal[i, x[i]] & album.temporal[j, x[j]]
        total += counts * album.precedence[x[i], x[j]]
        if j == i + 1:
            total += counts * album.transition[x[i], x[j]] + album.similarity[i] * (x[i] == x[j])
    return total


def brute_force(album):
    units, events = album.scores.shape
    return objective(album, list(product(range(events), repeat=units))).max()


def assert_optimal(album, solution, optimum):
    assert (solution.status, solution.gap) == ("optimal", 0)
    assert solution.objective == pytest.approx(optimum, abs=1e-7)
    assert objective(album, solution.labels)[0] == pytest.approx(optimum, abs=1e-7)


@pytest.mark.parametrize("levels", [None, 3])
def test_optima_equal_brute_force(levels):
    finishers = set()
    for seed in range(250):
        units, events = 1 + seed % 7, 1 + seed // 7 % 4
        album = random_album(seed, units, events, coupling=1 + seed % 3, levels=levels)
        solution = solve(album, "highs", 60)
        assert_optimal(album, solution, brute_force(album))
        finishers.add(solution.solver)
    assert finishers == {"presolve", "search"}


@given(st.integers(0, 10**6), st.floats(0, 1), st.floats(0, 5), st.sampled_from([1e-12, 1, 1e12]))
def test_the_optimum_holds_at_any_scale(seed, temporal, coupling, scale):
    album = random_album(seed, 6, 4, coupling=coupling, temporal=temporal)
    scaled = Album(*(each if each.dtype == bool else each * scale for each in album))
    labels = solve(scaled, "highs", 60).labels
    assert objective(album, labels)[0] == pytest.approx(brute_force(album), abs=1e-7)


@pytest.mark.parametrize("search_nodes", [0, 1])
@pytest.mark.parametrize(("solver", "used"), [("auto", "gurobi"), ("highs", "highs")])
def test_each_solver_equals_brute_force_silently(solver, used, search_nodes, capfd):
    for seed in range(4):
        album = frustrated_album(seed, 7, 3)
        solution = solve(album, solver, 60, search_nodes=search_nodes)
        assert solution.solver == used
        assert_optimal(album, solution, brute_force(album))
    assert capfd.readouterr() == ("", "")


def test_gurobi_highs_and_the_search_agree_on_the_labels():
    for seed in range(6):
        album = generated_album(seed, 10, 12)
        ours = solve(album, "auto", 60)
        for solver in ("gurobi", "highs"):
            theirs = solve(album, solver, 60, search_nodes=0)
            assert (theirs.solver, theirs.status) == (solver, "optimal")
            assert theirs.labels.tolist() == ours.labels.tolist()


def test_highs_takes_what_the_gurobi_licence_refuses(capfd):
    album = generated_album(0, 20)
    try:
        solve(album, "gurobi", 60, search_nodes=0)
    except StorylineError as error:
        assert "'auto' or 'highs'" in str(error)
    else:
        pytest.skip("this Gurobi licence has no size limit")
    solution = solve(album, "auto", 60, search_nodes=0)
    assert solution.solver == "highs"
    assert_optimal(album, solution, solve(album, "highs", 60).objective)
    assert capfd.readouterr() == ("", "")


def test_choosing_highs_never_imports_gurobi(request):
    program = """
import sys
from benchmarks.album_problems import generated_album
from storyline.solvers.album.solve import solve
assert solve(generated_album(0, 5), "highs", 60, search_nodes=0).solver == "highs"
assert "gurobipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=request.config.rootpath)


def test_ties_go_to_the_lower_event():
    blank = Album(np.zeros((4, 3)), np.ones((4, 3), bool), np.ones(3), *np.zeros((2, 3, 3)))
    for solver in ("gurobi", "highs"):
        assert solve(blank, solver, 60, search_nodes=0).labels.tolist() == [0, 0, 0, 0]


def test_rounding_noise_does_not_decide_ties():
    for seed in range(30):
        album = random_album(seed, 8, 4, levels=2)
        noise = 1 + 1e-15 * np.random.default_rng(seed).normal(size=album.scores.shape)
        noisy = album._replace(scores=album.scores * noise)
        assert (
            solve(noisy, "highs", 60).labels.tolist() == solve(album, "highs", 60).labels.tolist()
        )


def assert_gap_covers_the_optimum(album, solution):
    assert solution.gap > 0
    assert solution.objective == pytest.approx(objective(album, solution.labels)[0])
    assert solution.objective * (1 + solution.gap) >= brute_force(album) - 1e-7


def test_no_time_gives_a_labelling_with_a_true_gap():
    for seed in range(20):
        album = random_album(seed, 7, 3)
        solution = solve(album, "highs", 1e-9)
        assert solution.status == "time_limit"
        assert_gap_covers_the_optimum(album, solution)


@pytest.mark.parametrize(("units", "search_nodes"), [(24, 1), (24, 10**9), (300, 1)])
def test_a_hard_album_stops_at_the_limit(units, search_nodes):
    album = frustrated_album(0, units, 3)
    solution = solve(album, "highs", 0.3, search_nodes=search_nodes)
    assert solution.status == "time_limit"
    assert 0 < solution.gap < 1
    assert solution.objective == pytest.approx(objective(album, solution.labels)[0])


def test_an_album_too_large_to_bound_says_so(monkeypatch):
    monkeypatch.setattr(search, "MEMORY_BYTES", 0)
    monkeypatch.setattr("storyline.solvers.album.solve.LARGEST_PROGRAM", 0)
    album = frustrated_album(0, 7, 3)
    solution = solve(album, "highs", 60)
    assert solution.status == "size_limit"
    assert_gap_covers_the_optimum(album, solution)
