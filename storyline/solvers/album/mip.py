"""The album as an integer program, for Gurobi or HiGHS.

X[i,k] is binary. The paper's constraint (7) relaxes badly, so per pair of units we ask that
sum over l of Z[k,l] <= X[i,k], and the same for the second unit. Z may then be continuous.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from scipy import sparse
lazy import gurobipy
lazy import highspy
lazy from gurobipy import GRB, Env
lazy from gurobipy import Model as GurobiModel

from storyline.errors import StorylineError
from storyline.solvers.album.dual import TOLERANCE
from storyline.solvers.album.problem import Floats, Integers, Model, Solver

# The relaxation is nearly tight, so these stages cost several times what solving it does.
HIGHS_TUNING = {
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
}


@dataclass(frozen=True)
class Program:
    """Maximise gains @ v + offset. The first rows sum to 1 and the others to at most 0."""

    gains: Floats
    offset: float
    matrix: sparse.csr_array
    unit: Integers
    event: Integers
    """`unit` and `event` describe the X variables, which come first."""

    @property
    def is_assignment(self) -> Floats:
        return (np.arange(self.matrix.shape[0]) <= self.unit[-1]).astype(float)


@dataclass(frozen=True)
class Outcome:
    solver: str
    labels: Integers | None
    bound: float
    is_optimal: bool


def formulate(model: Model, scores: Floats) -> Program:
    """The program over the events that `scores` has not ruled out."""
    units, events = scores.shape
    unit, event = np.nonzero(scores > -np.inf)
    role = model.role[unit, model.slot[unit, event]]
    gains = scores[unit, event]
    starts = np.searchsorted(unit, np.arange(units + 1)).tolist()
    is_fixed = (np.diff(starts) == 1)[unit]
    temporal = np.flatnonzero(role < events)

    offset, pairs = 0.0, []
    for i in range(units):
        own = np.arange(starts[i], starts[i + 1])
        near = np.arange(starts[i + 1], starts[min(i + 2, units)])
        far = temporal[unit[temporal] > i + 1]
        links = model.near[np.ix_(role[own], role[near])]
        links += model.similarity[i] * (event[own, None] == event[near])
        block = np.hstack([links, model.far[0][np.ix_(role[own], role[far])]])
        others = np.concatenate([near, far])
        fixed = is_fixed[others]
        # A pair with a unit that has no choice left needs no Z.
        if len(own) == 1:
            offset += block[0, fixed].sum()
            gains[others[~fixed]] += block[0, ~fixed]
        else:
            gains[own] += block[:, fixed].sum(axis=1)
            rows, columns = np.nonzero(block * ~fixed)
            pairs.append((own[rows], others[columns], block[rows, columns]))
    first, second, rewards = (
        np.concatenate(column) for column in zip(*pairs, (unit[:0], unit[:0], []), strict=True)
    )

    # One row per X and other unit that has a Z between them.
    keys = np.concatenate([first * units + unit[second], second * units + unit[first]])
    keys, row = np.unique(keys, return_inverse=True)
    z = len(unit) + np.arange(len(first))
    entries = np.repeat([1.0, 1.0, -1.0], [len(unit), len(row), len(keys)])
    rows = np.concatenate([unit, units + row, units + np.arange(len(keys))])
    columns = np.concatenate([np.arange(len(unit)), z, z, keys // units])
    matrix = sparse.csr_array((entries, (rows, columns)))
    return Program(np.concatenate([gains, rewards]), offset, matrix, unit, event)


def optimise(program: Program, solver: Solver, deadline: float) -> Outcome:
    """Solve with Gurobi where `solver` and its licence allow, and otherwise with HiGHS."""
    if solver != "highs":
        try:
            return _with_gurobi(program, deadline)
        except gurobipy.GurobiError as error:
            if solver == "gurobi":
                raise StorylineError(
                    f"Gurobi refused an album: {error}. Choose the solver 'auto' or 'highs'."
                ) from error
    return with_highs(program, deadline)


def _with_gurobi(program: Program, deadline: float) -> Outcome:
    # Albums run side by side, one thread each. Output is off before the licence is read.
    with Env(params={"OutputFlag": 0, "Threads": 1}) as env, GurobiModel(env=env) as gurobi:
        kinds = np.where(np.arange(len(program.gains)) < len(program.unit), "B", "C")
        variables = gurobi.addMVar(len(kinds), ub=1.0, obj=program.gains, vtype=kinds)
        ones = program.is_assignment
        gurobi.addMConstr(program.matrix, variables, np.where(ones, "=", "<"), ones)
        gurobi.ModelSense, gurobi.ObjCon = GRB.MAXIMIZE, program.offset
        gurobi.Params.MIPGap = TOLERANCE
        gurobi.Params.TimeLimit = max(0.0, deadline - perf_counter())
        gurobi.optimize()
        if not gurobi.SolCount:
            return Outcome("gurobi", None, np.inf, is_optimal=False)
        labels = _labels(program, np.asarray(variables.X))
        return Outcome("gurobi", labels, gurobi.ObjBound, gurobi.Status == GRB.OPTIMAL)


def with_highs(
    program: Program, deadline: float, tuning: Mapping[str, Any] = HIGHS_TUNING
) -> Outcome:
    highs = highspy.Highs()
    highs.silent()
    matrix, ones = program.matrix, program.is_assignment
    rows, columns = matrix.shape
    highs.passModel(
        columns,
        rows,
        matrix.nnz,
        int(highspy.MatrixFormat.kRowwise),
        int(highspy.ObjSense.kMaximize),
        program.offset,
        program.gains,
        np.zeros(columns),
        np.ones(columns),
        np.where(ones, 1.0, -np.inf),
        ones,
        matrix.indptr,
        matrix.indices,
        matrix.data,
        (np.arange(columns) < len(program.unit)).astype(np.int32),
    )
    for name, value in {
        "threads": 1,
        "mip_rel_gap": TOLERANCE,
        "mip_abs_gap": 0.0,
        **tuning,
    }.items():
        highs.setOptionValue(name, value)
    highs.setOptionValue("time_limit", max(0.0, deadline - perf_counter()))
    highs.run()
    solution = highs.getSolution()
    if not solution.value_valid:
        return Outcome("highs", None, np.inf, is_optimal=False)
    labels = _labels(program, np.array(solution.col_value))
    is_optimal = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return Outcome("highs", labels, highs.getInfo().mip_dual_bound, is_optimal)


def _labels(program: Program, values: Floats) -> Integers:
    return program.event[values[: len(program.event)] > 0.5]
