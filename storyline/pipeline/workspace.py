"""A throwaway database in memory, where the build's own steps work on photos that are not kept.

Unseen photos are encoded there with a stored model; an evaluation fits a new one there.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

lazy import polars as pl
lazy import pyarrow as pa

from storyline.database.connection import Database
from storyline.database.files import scratch_database
from storyline.database.topics import MERGES, store_settings
from storyline.pipeline.build import build_topic, run_step
from storyline.pipeline.plan import PlannedStep, needs_of, plan
from storyline.pipeline.step import Kind
from storyline.pipeline.topic import Topic

# The columns by which a source table's rows belong to photos, and their values for those copied.
_PHOTO_KEYS = {
    "photo_id": "FROM copied_photos",
    "image_id": "SELECT image_id FROM _internal.photo_images NATURAL JOIN copied_photos",
    "album_id": "SELECT album_id FROM _internal.source_album_photos NATURAL JOIN copied_photos",
}


@contextmanager
def workspace(origin: Topic, changes: Mapping[str, Any] | None = None) -> Iterator[Topic]:
    """An empty topic with the name and settings of `origin`."""
    with scratch_database(origin.database.resources) as scratch:
        store_settings(scratch, origin.name, origin.chosen)
        with Topic(scratch, origin.name, changes) as topic:
            copy_tables(origin, topic, ["scene_classes", "own_places"])
            yield topic


def copy_photos(origin: Topic, destination: Topic, photo_ids: pl.Series) -> None:
    """Copy some of a topic's photos, with every source row that belongs to them."""
    derived = {
        table for each in plan() if each.step.kind is not Kind.CACHE for table in each.step.writes
    }
    sources = [name for name in origin.database.tables if name not in derived]
    for name, rows in rows_of_photos(
        origin.database, photo_ids.to_frame("photo_id"), sources, origin.name
    ):
        destination.database.insert(name, rows)
    destination.forget_reads()


def rows_of_photos(
    database: Database,
    photo_ids: pl.DataFrame | pa.Table,
    tables: Iterable[str],
    topic: str | None = None,
) -> Iterator[tuple[str, pa.Table]]:
    """The rows that belong to some photos, in each of the tables that has such rows."""
    with database.registered(copied_photos=photo_ids):
        for name in tables:
            columns = database.tables[name].columns
            if key := next((column for column in _PHOTO_KEYS if column in columns), None):
                yield name, _rows(database, name, topic, f"{key} IN ({_PHOTO_KEYS[key]})")


def copy_tables(origin: Topic, destination: Topic, names: Iterable[str]) -> None:
    """Copy whole tables, or the topic's part of those that have topics."""
    for name in names:
        destination.database.execute(f"DELETE FROM {destination.database.tables[name].path}")
        destination.database.insert(name, _rows(origin.database, name, origin.name, "TRUE"))
    destination.forget_reads()


def fit(topic: Topic, *targets: str) -> None:
    """Build what the target relations need, and no more."""
    build_topic(topic, steps=_steps_for(targets, stop_at=frozenset()))


def apply_model(origin: Topic, destination: Topic, *targets: str) -> None:
    """Compute the target relations in `destination` with the model that `origin` has fitted."""
    for each in copy_model(origin, destination, *targets):
        run_step(destination, each)


def copy_model(origin: Topic, destination: Topic, *targets: str) -> list[PlannedStep]:
    """Copy as much of the model as the targets need. Returns the steps that then compute them."""
    model = model_tables()
    steps = _steps_for(targets, stop_at=model)
    needed = needs_of(targets).tables.union(*(each.inputs for each in steps))
    copy_tables(origin, destination, sorted(needed & model))
    return steps


def model_tables() -> frozenset[str]:
    """What the fits write, and what is computed from that alone."""
    model: set[str] = set()
    for each in plan():
        if each.step.kind is Kind.FIT or (each.inputs and each.inputs <= model):
            model.update(each.step.writes)
    return frozenset(model | {"user_names", *MERGES.values()})


def _steps_for(targets: Iterable[str], stop_at: frozenset[str]) -> list[PlannedStep]:
    wanted, steps = set(needs_of(targets).tables), []
    for each in reversed(plan()):
        if (wanted - stop_at) & set(each.step.writes):
            steps.append(each)
            wanted |= each.inputs
    return steps[::-1]


def _rows(database: Database, name: str, topic: str | None, condition: str) -> pa.Table:
    table = database.tables[name]
    if "topic" in table.columns:
        # A row without a topic holds for all of them.
        condition += " AND coalesce(topic, $topic) = $topic"
    query = f"FROM {table.path} WHERE {condition}"
    return database.fetch(query, lambda result: result.to_arrow_table(), topic=topic)
