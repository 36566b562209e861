"""The order of the build, derived from what each step reads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

from storyline.database.schema import stored_tables
from storyline.database.sqlfiles import Role, sql_files
from storyline.pipeline.step import SOLVERS, Step
from storyline.runtime.sources import PACKAGE
from storyline.settings import Settings


@dataclass(frozen=True)
class Needs:
    """Everything behind some names, followed through queries, views and macros."""

    tables: frozenset[str]
    files: frozenset[str]
    parameters: frozenset[str]


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    needs: Needs
    module: str | None = None
    """Where its `fill` is. None for a SQL step."""

    @property
    def inputs(self) -> frozenset[str]:
        return self.needs.tables - set(self.step.writes)

    @property
    def settings(self) -> list[str]:
        return sorted(self.needs.parameters & Settings.model_fields.keys() | {*self.step.settings})


def needs_of(names: Iterable[str], *, files: Collection[str] = ()) -> Needs:
    """What `names` rest on. `files` are taken as queries even if a table has their name."""
    tables, seen = set(), set(files)
    waiting = [*names, *(read for name in files for read in reads_of(name))]
    while waiting:
        name = waiting.pop()
        if name in stored_tables():
            tables.add(name)
        elif name not in seen:
            seen.add(name)
            waiting.extend(reads_of(name))
    parameters = (each for name in seen for each in sql_files()[name].references.parameters)
    return Needs(frozenset(tables), frozenset(seen), frozenset(parameters))


@cache
def reads_of(name: str) -> frozenset[str]:
    """The stored tables and other files that a file names. The rest must be its inputs."""
    if name not in sql_files():
        raise LookupError(f"no stored table or SQL file is named {name}")
    file = sql_files()[name]
    known = stored_tables().keys() | sql_files().keys()
    given, declared = file.references.relations - known, set(file.declared("inputs"))
    if given != declared:
        raise LookupError(f"{name}.sql has the inputs {sorted(given)}, not {sorted(declared)}")
    guards = {each for each in file.guards if not each.startswith("$")}
    return frozenset(file.reads & known | {*file.declared("for each"), *guards})


@cache
def intermediates_of(name: str) -> list[str]:
    """The queries that must be in temporary tables before a file runs."""
    files = sorted(reads_of(name) & sql_files()[name].reads - stored_tables().keys())
    return [each for each in files if sql_files()[each].role is Role.QUERY]


@cache
def plan() -> tuple[PlannedStep, ...]:
    """Every step, each after those that it reads from."""
    return in_order([*_sql_steps(), *_python_steps()])


def in_order(steps: Collection[PlannedStep]) -> tuple[PlannedStep, ...]:
    writers: dict[str, PlannedStep] = {}
    for each in steps:
        for table in each.step.writes:
            if table not in stored_tables() or writers.setdefault(table, each) is not each:
                raise LookupError(f"step {each.step.name} needs a table {table} of its own")
        if unknown := set(each.settings) - Settings.model_fields.keys():
            raise LookupError(f"step {each.step.name} names no setting in {sorted(unknown)}")
    upstream = {
        each: [writers[table] for table in sorted(each.inputs) if table in writers]
        for each in steps
    }
    # What needs a solver comes last, so that the solver can be compiled meanwhile.
    callers = {solver.called_by for solver in SOLVERS}
    is_late: dict[PlannedStep, bool] = {}
    for each in TopologicalSorter(upstream).static_order():
        is_late[each] = each.step.name in callers or any(map(is_late.get, upstream[each]))
    return tuple(sorted(is_late, key=is_late.__getitem__))


def _python_steps() -> Iterable[PlannedStep]:
    for path in sorted([*PACKAGE.glob("*/steps.py"), *PACKAGE.glob("features/*/steps.py")]):
        package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
        for step in import_module(f"{package}.steps").STEPS:
            if not path.with_stem(step.name).exists():
                raise LookupError(f"{package} has no module for its step {step.name}")
            needs_of(filter(None, [*step.looks_back_at, step.measure]))
            yield PlannedStep(step, needs_of(step.reads), f"{package}.{step.name}")


def _sql_steps() -> Iterable[PlannedStep]:
    for name, file in sql_files().items():
        if file.role is Role.TABLE:
            yield PlannedStep(Step(name), needs_of((), files=(name,)))
