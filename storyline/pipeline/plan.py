"""The order of the build, derived from what each step reads.

A query named like a stored table is a step: its rows replace the topic's rows there.
Any other query is an intermediate, computed into a temporary table for whoever names it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from importlib import import_module
from typing import Any

from storyline.database.migrations import table_names
from storyline.database.sqlfiles import PACKAGE, sql_files
from storyline.pipeline.steps import Step


@dataclass(frozen=True)
class Needs:
    """Everything behind some names, followed through intermediates, views and macros."""

    tables: frozenset[str]
    files: frozenset[str]
    parameters: frozenset[str]


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    needs: Needs

    @property
    def inputs(self) -> frozenset[str]:
        return self.needs.tables - set(self.step.writes)

    def definition(self, settings: dict[str, Any]) -> str:
        """Changes when the step's SQL, its code's revision or one of its settings does."""
        used = sorted((self.needs.parameters & settings.keys()) | set(self.step.settings))
        texts = [sql_files()[name].text for name in sorted(self.needs.files)]
        parts = (self.step.revision, texts, [(name, settings[name]) for name in used])
        return sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def stored_names() -> frozenset[str]:
    return frozenset(name for _schema, name in table_names())


def is_intermediate(name: str) -> bool:
    file = sql_files().get(name)
    return file is not None and not file.is_definition and name not in stored_names()


def needs_of(names: Iterable[str], *, files: Collection[str] = ()) -> Needs:
    """What `names` rest on. `files` are taken as queries even if a table has their name."""
    tables, seen = set(), set(files)
    waiting = [*names, *(read for name in files for read in sql_files()[name].reads)]
    while waiting:
        name = waiting.pop()
        if name in stored_names():
            tables.add(name)
        elif name in sql_files() and name not in seen:
            seen.add(name)
            waiting.extend(sql_files()[name].reads)
    parameters = frozenset(parameter for name in seen for parameter in sql_files()[name].parameters)
    return Needs(frozenset(tables), frozenset(seen), parameters)


@cache
def plan() -> tuple[PlannedStep, ...]:
    """Every step, each after those that it reads from."""
    planned = [
        PlannedStep(step, needs_of(step.reads))
        for path in sorted(PACKAGE.glob("*/steps.py"))
        for step in getattr(import_module(f"storyline.{path.parent.name}.steps"), "STEPS", ())
    ]
    planned += [
        PlannedStep(Step(name, writes=(name,), reads=()), needs_of((), files=(name,)))
        for name in sorted(stored_names() & sql_files().keys())
    ]
    writers = {table: each for each in planned for table in each.step.writes}
    upstream = {
        each: [writers[table] for table in sorted(each.inputs) if table in writers]
        for each in planned
    }
    return tuple(TopologicalSorter(upstream).static_order())
