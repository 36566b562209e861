"""Which steps a build has to run, and why."""

import json
from dataclasses import dataclass

from storyline.database.topics import MODEL
from storyline.pipeline.plan import PlannedStep
from storyline.pipeline.steps import Kind
from storyline.pipeline.topic import Topic

GROWTH_THAT_REFITS = 2


@dataclass(frozen=True)
class Due:
    """`afresh` means that the step's old rows are of no use: its model or definition changed."""

    reason: str
    afresh: bool


class Staleness:
    """Follows a build. Ask `due` for each step in order, and report those that `ran`."""

    def __init__(self, topic: Topic, *, refit: bool = False) -> None:
        self._topic = topic
        self._recorded = {
            step: (definition, json.loads(fitted_on))
            for step, definition, fitted_on in topic.database.rows(
                "recorded_steps", topic=topic.name
            )
        }
        self._changed = {
            name for (name,) in topic.database.rows("changed_tables", topic=topic.name)
        }
        self._redefined: set[str] = set()
        self._refit = refit or MODEL in self._changed

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def due(self, planned: PlannedStep) -> Due | None:
        step = planned.step
        if step.name not in self._recorded:
            return Due("never built", afresh=True)
        definition, fitted_on = self._recorded[step.name]
        if definition != planned.definition(self._topic.parameters):
            return Due("its settings or definition changed", afresh=True)
        if planned.inputs & self._redefined:
            return Due("an earlier step is redone", afresh=True)
        if self._refit:
            return Due("refit", afresh=True)
        if not planned.inputs & self._changed:
            return None
        if step.kind is not Kind.FIT:
            return Due("new data", afresh=False)
        if fitted_on is None:
            return Due("new data", afresh=True)
        for subject, amount in self.measure(planned).items():
            if amount > GROWTH_THAT_REFITS * fitted_on.get(subject, 0):
                was = fitted_on.get(subject)
                change = f"went from {was:,} to {amount:,}" if was else "is new"
                return Due(f"outgrown: {subject} {change}", afresh=True)
        return None

    def ran(self, planned: PlannedStep, due: Due) -> None:
        (self._redefined if due.afresh else self._changed).update(planned.step.writes)

    def measure(self, planned: PlannedStep) -> dict[str, int]:
        return dict(self._topic.rows(planned.step.measure)) if planned.step.measure else {}
