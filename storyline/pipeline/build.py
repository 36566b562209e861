"""Brings one topic's derived tables up to date."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter

from storyline.database.sqlfiles import sql_files
from storyline.database.topics import store_settings
from storyline.pipeline.plan import PlannedStep, plan
from storyline.pipeline.staleness import Staleness
from storyline.pipeline.step import SOLVERS, Kind, Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log, progress_bar
from storyline.runtime.sources import source_digest
lazy from storyline.pipeline.precompiling import precompiling


@dataclass(frozen=True)
class StepRun:
    topic: str
    step: str
    reason: str
    skipped: str | None
    seconds: float


def build_topic(
    topic: Topic, *, refit: bool = False, steps: Sequence[PlannedStep] | None = None
) -> list[StepRun]:
    """Run the stale ones of `steps` (all by default). Results commit whole or not at all."""
    steps = plan() if steps is None else steps
    caches = [each for each in steps if each.step.kind is Kind.CACHE]
    results = [each for each in steps if each.step.kind is not Kind.CACHE]
    staleness = Staleness(topic, refit=refit)
    records: list[dict[str, object]] = []
    runs = _run_due(topic, caches, staleness, records)
    topic.parameters["first_load"] = staleness.first_load
    with topic.database.joining_as_written(), topic.database.transaction():
        runs += _run_due(topic, results, staleness, records)
        if records:
            topic.rows("record_steps", records=json.dumps(records))
        store_settings(topic.database, topic.name, topic.chosen)
        topic.rows(
            "record_build",
            settings=topic.settings.model_dump_json(),
            built_by=source_digest(),
            has_changed=bool(runs) or staleness.has_changes,
        )
    ran = {run.step for run in runs}
    if any(staleness.fitted_on(each) for each in results if each.step.name in ran):
        _report_unused_edits(topic)
    return runs


def _report_unused_edits(topic: Topic) -> None:
    if edits := [edit for (edit,) in topic.rows("unused_edits")]:
        log.warning(
            "%s: nothing in the new model matches %s. `storyline status` keeps the list; "
            "use `rename` or `merge` again where they still apply.",
            topic.name,
            ", ".join(edits),
        )


def run_step(topic: Topic, planned: PlannedStep, *, afresh: bool = True) -> str | None:
    """Run one step. Returns why it was skipped, or None if it was not."""
    step, skipped = planned.step, None
    if step.kind is Kind.DERIVE or (step.kind is Kind.EXTEND and afresh):
        for table in step.writes:
            topic.clear(table)
    elif step.kind is Kind.EXTEND:
        topic.parameters["sees_all"] = topic.parameters["first_load"] is None
    try:
        if planned.module:
            import_module(planned.module).fill(topic)
        elif not topic.is_idle(step.name):
            repeats = [topic.frame(name) for name in sql_files()[step.name].declared("for each")]
            for parameters in repeats[0].to_dicts() if repeats else [{}]:
                topic.append_query(step.name, **parameters)
    except Skip as skip:
        for table in step.writes if step.kind is not Kind.CACHE else ():
            topic.clear(table)
        skipped = str(skip)
    finally:
        topic.parameters["sees_all"] = True
    topic.forget_reads_of(step.writes)
    return skipped


def _precompile_after(topic: Topic, table: str, children: ExitStack) -> None:
    for solver in SOLVERS if topic.database.resources.has_spare_core else ():
        if solver.foretold_by == table and topic.has_rows(table):
            children.enter_context(precompiling(solver.name))


def _run_due(
    topic: Topic,
    steps: Sequence[PlannedStep],
    staleness: Staleness,
    records: list[dict[str, object]],
) -> list[StepRun]:
    runs = []
    with progress_bar(f"Building {topic.name}", len(steps)) as advance, ExitStack() as children:
        for index, planned in enumerate(steps):
            started = perf_counter()
            if due := staleness.due(planned):
                if staleness.fitted_on(planned):
                    log.info(
                        "%s: fitting %s again: %s.", topic.name, planned.step.learns, due.reason
                    )
                skipped = run_step(topic, planned, afresh=due.afresh)
                staleness.ran(planned, due, is_skipped=skipped is not None)
                _precompile_after(topic, planned.step.name, children)
                seconds = perf_counter() - started
                runs.append(StepRun(topic.name, planned.step.name, due.reason, skipped, seconds))
                records.append(
                    {
                        "step": planned.step.name,
                        "definition": staleness.definition(planned),
                        "fitted_on": staleness.measure(planned) if skipped is None else None,
                        "skipped": skipped,
                        "seconds": seconds,
                    }
                )
            still_needed = {name for later in steps[index + 1 :] for name in later.needs.files}
            topic.drop_intermediates(keep=still_needed)
            advance(1)
    return runs
