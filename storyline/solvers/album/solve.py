"""Presolve, search, and then an integer programming solver, until one proves the optimum."""

from functools import cache
from time import perf_counter

import numpy as np

from storyline.solvers.album.problem import Album, Solution, Solver
from storyline.solvers.album.search import Search
lazy from storyline.solvers.album.mip import formulate, optimise

# The search proves far more albums per second than the general solvers, so it goes first, for
# this share of the time limit. They get the rest, as their cuts can close gaps that it cannot.
SEARCH_SHARE = 0.8
# Past about this many variables they overrun their time limits, and the search goes on instead.
LARGEST_PROGRAM = 20_000


def solve(
    album: Album, solver: Solver, time_limit: float, *, search_nodes: float = np.inf
) -> Solution:
    """The best labelling found within `time_limit` seconds, and what is proved about it.

    The first of the `search_nodes` is the presolve. Naming Gurobi hands it all that comes after.
    """
    compile_search()
    started = perf_counter()
    deadline = started + time_limit
    search = Search(album)
    search.run(deadline, min(search_nodes, 1))
    if solver != "gurobi":
        search.run(started + SEARCH_SHARE * time_limit, search_nodes)
    finisher, bound = None, np.inf
    if search.nodes and perf_counter() < deadline:
        is_open = search.presolved > -np.inf
        choices = (is_open & album.temporal)[is_open.sum(axis=1) > 1].sum()
        if choices**2 / 2 + 2 * is_open.sum() < LARGEST_PROGRAM:
            outcome = optimise(formulate(search.model, search.presolved), solver, deadline)
            finisher, bound = outcome.solver, outcome.bound
            if outcome.labels is not None:
                search.offer(outcome.labels)
            if outcome.is_optimal:
                search.nodes.clear()
        else:
            search.run(deadline)
    bound = max(search.value, min(bound, search.bound))
    return Solution(
        search.labels,
        finisher or ("presolve" if search.opened <= 1 else "search"),
        "optimal" if not search.nodes else "time_limit" if search.fits else "size_limit",
        search.value * search.scale,
        (bound - search.value) / search.value if search.value else float(bound > 0),
        perf_counter() - started,
    )


@cache
def compile_search() -> None:
    """Compile or load the kernels, so that no album's time limit pays for that."""
    one = np.ones((1, 1))
    search = Search(Album(one, one > 0, np.ones(0), one, one))
    search.nodes[0].owns_messages = False
    search.run(np.inf)
