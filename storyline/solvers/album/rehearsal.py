"""Compiles what albums with temporal terms need. Other albums need nothing compiled."""

from storyline.solvers.album.presolve import compile_presolve
from storyline.solvers.album.solve import compile_search


def rehearse() -> None:
    compile_presolve()
    compile_search()
