"""Which steps a build has to run, and why."""

import json
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from storyline.database.topics import MERGES, MODEL
from storyline.pipeline.fingerprints import fingerprint
from storyline.pipeline.plan import PlannedStep, plan
from storyline.pipeline.step import Kind
from storyline.pipeline.topic import Topic

GROWTH_THAT_REFITS = 2
NEW_RELEASE = "this release computes it differently"


@dataclass(frozen=True)
class Due:
    """`afresh` means that the step's old rows are of no use: its model or definition changed."""

    reason: str
    afresh: bool = True


class Staleness:
    """Follows a build. Ask `due` for each step in order, and report those that `ran`."""

    def __init__(self, topic: Topic, *, refit: bool = False) -> None:
        self._topic = topic
        self._recorded = {
            step: (json.loads(definition), json.loads(fitted_on))
            for step, definition, fitted_on in topic.rows("recorded_steps")
        }
        changes = topic.rows("changed_tables")
        self._changed = {name for name, _ in changes}
        self._redone: dict[str, Due] = {}
        causes = {
            "you asked": refit,
            "photos were forgotten or turned private": "erasure" in self._changed,
            "what it was learned from has been replaced": MODEL in self._changed,
        }
        self._refit = next((Due(cause) for cause, holds in causes.items() if holds), None)
        loads = [load for _, load in changes] if self._recorded and not self._refit else []
        self.first_load = None if None in loads else min(loads, default=None)
        """Since this load, the topic has only gained photos. None if more may have changed."""

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def definition(self, planned: PlannedStep) -> dict[str, Any]:
        settings = {name: self._topic.parameters[name] for name in planned.settings}
        return {"code": fingerprint(planned), "settings": settings}

    def due(self, planned: PlannedStep) -> Due | None:
        return self._redefined(planned) or self._refit or self._outdated(planned)

    def ran(self, planned: PlannedStep, due: Due, *, is_skipped: bool = False) -> None:
        _, fitted_on = self._recorded.get(planned.step.name, (None, {}))
        if is_skipped and fitted_on is None and planned.step.kind is not Kind.CACHE:
            return  # It was skipped before too, so its tables are as empty as they were.
        if planned.step.kind is Kind.CACHE and not is_skipped:
            self.first_load = None  # The files of older photos may have changed too.
        if due.afresh:
            self._redone |= dict.fromkeys(planned.step.writes, due)
        else:
            self._changed.update(planned.step.writes)

    def measure(self, planned: PlannedStep) -> dict[str, int]:
        return dict(self._topic.rows(planned.step.measure)) if planned.step.measure else {}

    def fitted_on(self, planned: PlannedStep) -> dict[str, int]:
        """What the present model was learned from. Empty if there is none."""
        _, amounts = self._recorded.get(planned.step.name, (None, None))
        return {subject: amount for subject, amount in (amounts or {}).items() if amount}

    def _redefined(self, planned: PlannedStep) -> Due | None:
        if not self._recorded:
            return Due("never built")
        was, _ = self._recorded.get(planned.step.name, ({}, None))
        now = self.definition(planned)
        if was.get("code") != now["code"]:
            return Due(NEW_RELEASE)
        for name, value in now["settings"].items():
            if was["settings"].get(name) != value:
                return Due(f"the setting {name} has changed")
        if planned.inputs & self._changed & {*MERGES.values()}:
            return Due("the merges have changed")
        return next(filter(None, map(self._redone.get, sorted(planned.inputs))), None)

    def _outdated(self, planned: PlannedStep) -> Due | None:
        kind = planned.step.kind
        if not planned.inputs & self._changed:
            module = import_module(str(planned.module)) if kind is Kind.CACHE else None
            has_changed = module and module.files_have_changed(self._topic)
            return Due("picture files have changed", afresh=False) if has_changed else None
        if kind is not Kind.FIT:
            return Due("new data", afresh=False)
        fitted_on = self.fitted_on(planned)
        for subject, amount in self.measure(planned).items():
            if amount > GROWTH_THAT_REFITS * (was := fitted_on.get(subject, 0)):
                change = f"went from {was:,} to {amount:,}" if was else "is new"
                return Due(f"the model is outgrown ({subject} {change})")
        # A fit that found nothing may find something now.
        return Due("new data") if self._recorded[planned.step.name][1] is None else None


def stale_steps(topic: Topic) -> dict[str, Due]:
    """What a build would run now."""
    staleness, stale = Staleness(topic), {}
    for planned in plan():
        if due := staleness.due(planned):
            staleness.ran(planned, due)
            stale[planned.step.name] = due
    return stale
