"""Builds many small topics at once, in groups, on threads or on the cluster.

A small topic is too little work to share out, and most of its time goes into planning queries.
A job builds a group in a database of its own, in memory, and returns the tables that changed.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from math import ceil
from typing import Any

lazy import pyarrow as pa

from storyline.database.connection import Database
from storyline.database.files import scratch_database
from storyline.pipeline.build import StepRun, build_topic
from storyline.pipeline.staleness import stale_steps
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import rows_of_photos
from storyline.runtime.progress import Message, held_messages, log, progress_bar
from storyline.runtime.resources import Resources

SMALL_TOPIC = 5000
FEWEST_TOPICS = 6
"""With fewer, making a database and copying rows costs more than it saves."""

GROUP_TOPICS, GROUP_PHOTOS = 25, 20_000
CLUSTER_JOBS = 64
"""How many groups may be under way on a cluster, whose size can change."""

# The others take longer to run than they save on so few rows.
SMALL_DATA_OPTIMIZERS = (
    "filter_pushdown",
    "deliminator",
    "unnest_rewriter",
    "cte_inlining",
    "unused_columns",
)


type Tables = dict[str, pa.Table]


@dataclass(frozen=True)
class BuiltGroup:
    tables: Tables
    runs: list[StepRun]
    messages: list[Message]


def build_topics(
    database: Database, names: Sequence[str], settings: Mapping[str, Any] | None, *, refit: bool
) -> list[StepRun]:
    """Each topic's results commit whole or not at all."""
    small = _small_stale_topics(database, names, settings, refit=refit)
    # The first is built here, so that code is imported and compiled once, by one thread.
    apart = dict(list(small.items())[1:]) if len(small) > FEWEST_TOPICS else {}
    runs = []
    for name in (name for name in names if name not in apart):
        with Topic(database, name, settings) as topic:
            runs += build_topic(topic, refit=refit)
    if apart:
        runs += _build_apart(database, apart, dict(settings or {}), refit=refit)
    return runs


def build_group(
    tables: Tables,
    names: list[str],
    settings: dict[str, Any],
    *,
    refit: bool,
    log_level: int,
) -> BuiltGroup:
    resources = Resources(threads=1, is_job=True)
    with held_messages(log_level) as messages, scratch_database(resources) as scratch:
        scratch.optimize_only(SMALL_DATA_OPTIMIZERS)
        for table, rows in tables.items():
            scratch.insert(table, rows)
        before, runs = _topic_tables(scratch, names), []
        for name in names:
            with Topic(scratch, name, settings) as topic:
                topic.note_empty(before.keys() - tables.keys())
                runs += build_topic(topic, refit=refit)
        after = _topic_tables(scratch, names)
    changed = {table: rows for table, rows in after.items() if not rows.equals(before[table])}
    return BuiltGroup(changed, runs, messages)


def _small_stale_topics(
    database: Database, names: Sequence[str], settings: Mapping[str, Any] | None, *, refit: bool
) -> dict[str, int]:
    if len(names) <= FEWEST_TOPICS:
        return {}
    sizes, small = dict(database.rows("small_topics", most_photos=SMALL_TOPIC)), {}
    for name in filter(sizes.get, names):
        with Topic(database, name, settings) as topic:
            # Pretrained models stay on this machine.
            if not topic.settings.text_model and (refit or stale_steps(topic)):
                small[name] = sizes[name]
    return small


def _build_apart(
    database: Database, sizes: dict[str, int], settings: dict[str, Any], *, refit: bool
) -> Iterator[StepRun]:
    resources = database.resources
    at_once = CLUSTER_JOBS if resources.scheduler else resources.workers
    options: dict[str, Any] = {"refit": refit, "log_level": log.getEffectiveLevel()}
    waiting = deque(_groups(sizes, at_once))
    under_way: deque[tuple[list[str], Future[BuiltGroup]]] = deque()
    with progress_bar("Building small topics", len(sizes)) as advance:
        while waiting or under_way:
            while waiting and len(under_way) <= at_once:
                names = waiting.popleft()
                tables = _sources(database, names)
                job = database.executor.submit(build_group, tables, names, settings, **options)
                under_way.append((names, job))
            names, job = under_way.popleft()
            yield from _store(database, names, job.result())
            advance(len(names))


def _groups(sizes: dict[str, int], workers: int) -> Iterator[list[str]]:
    most = min(GROUP_TOPICS, max(FEWEST_TOPICS // 2, ceil(len(sizes) / workers)))
    group: list[str] = []
    for name, photos in sizes.items():
        if len(group) == most or sum(map(sizes.__getitem__, group)) + photos > GROUP_PHOTOS:
            yield group
            group = []
        group.append(name)
    yield group


def _sources(database: Database, names: list[str]) -> Tables:
    photo_ids = database.fetch(
        "SELECT DISTINCT photo_id FROM photo_topics WHERE topic IN $names",
        lambda result: result.to_arrow_table(),
        names=names,
    )
    shared = [name for name, table in database.tables.items() if "topic" not in table.columns]
    tables = dict(rows_of_photos(database, photo_ids, shared))
    tables |= _topic_tables(database, names, or_all_topics=True)
    return {name: rows for name, rows in tables.items() if rows.num_rows}


def _topic_tables(database: Database, names: list[str], *, or_all_topics: bool = False) -> Tables:
    """A row without a topic holds for all of them."""
    condition = "topic IN $names" + (" OR topic IS NULL" if or_all_topics else "")
    return {
        name: database.fetch(
            f"FROM {table.path} WHERE {condition}",
            lambda result: result.to_arrow_table(),
            names=names,
        )
        for name, table in database.tables.items()
        if "topic" in table.columns
    }


def _store(database: Database, names: list[str], built: BuiltGroup) -> list[StepRun]:
    with database.transaction():
        for table, rows in built.tables.items():
            path = database.tables[table].path
            database.execute(f"DELETE FROM {path} WHERE topic IN $names", names=names)
            database.insert(table, rows)
    for level, text in built.messages:
        log.log(level, "%s", text)
    return built.runs
