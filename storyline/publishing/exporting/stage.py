"""Copies what an export may show into a database of its own, so that no writer sees the rest."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from storyline.database.buffers import release_buffers
from storyline.database.connection import Database
from storyline.database.erasure import check_publishable
from storyline.database.files import attached, connect_file
from storyline.database.sqlfiles import quote, sql_files
from storyline.pipeline.topic import Topic
from storyline.publishing.exporting.catalog import (
    Relation,
    definitions_behind,
    public_macros,
    relations,
)
from storyline.publishing.exporting.privacy import shown_rows
from storyline.publishing.exporting.sharing import Sharing
from storyline.publishing.exporting.shown_names import chosen_names
from storyline.runtime.progress import log, track
lazy from storyline.loaders.values.licenses import LICENSES

KEPT_AS_VIEWS = {"friendships"}
"""Every pair of a group's members would take the square of the room that the members do."""


def store(database: Database, catalog: str, name: str, query: str, **parameters: object) -> int:
    """Make a table of the query's rows. Returns how many."""
    statement = f"CREATE TABLE {catalog}.main.{quote(name)} AS {query}"
    return int(database.execute(statement, **parameters)[0][0])


@contextmanager
def published(topic: Topic, sharing: Sharing) -> Iterator[Topic]:
    """The topic as an export would show it, for the report and the plots.

    If it is private, that is a temporary copy in which the tables of `_internal` are empty.
    """
    source = topic.database
    if not sharing.is_private:
        _check_privacy(source, [topic.name])
        yield topic
        return
    public = {name: each for name, each in relations(source).items() if each.is_ours}
    names = {*public, *public_macros(source)}
    with (
        TemporaryDirectory(prefix="storyline-") as folder,
        open_stage(source, Path(folder, "stage"), public, names, [topic.name], sharing) as stage,
    ):
        for (statement,) in source.rows("internal_tables"):
            stage.execute(statement)
        [(name,)] = stage.execute("SELECT topic FROM topics")
        with Topic(stage, name, topic.chosen) as shown:
            yield shown


def open_stage(
    source: Database,
    path: Path,
    catalog: dict[str, Relation],
    names: Collection[str],
    topics: Collection[str],
    sharing: Sharing,
) -> Database:
    """A new database with the relations and macros among `names`, and what those read."""
    _check_privacy(source, topics)
    defined = definitions_behind(names, catalog.keys() - KEPT_AS_VIEWS)
    read = {*names, *(name for each in defined for name in sql_files()[each].reads)}
    needed = [relation for name, relation in catalog.items() if name in read - KEPT_AS_VIEWS]
    _copy_shown(source, path, needed, topics, sharing)
    release_buffers(source)
    stage = connect_file(path, source.resources, write=True)
    try:
        for name in defined:
            stage.run(name)
    except BaseException:
        stage.close()
        raise
    return stage


def _copy_shown(
    source: Database, path: Path, needed: list[Relation], topics: Collection[str], sharing: Sharing
) -> None:
    is_narrowed = bool(topics) or sharing.is_private
    queries = {each: shown_rows(each, sharing, is_narrowed=is_narrowed) for each in needed}
    with ExitStack() as stack:
        if sharing.is_private:
            with_nodes = any("shown_nodes" in query for query in queries.values())
            names = chosen_names(source, topics, sharing, with_nodes=with_nodes)
            topics = stack.enter_context(names)
        target = stack.enter_context(attached(source, path))
        source.execute(f"CREATE SCHEMA {target}._internal")
        bound = {"topics": list(topics), "crowd": sharing.crowd, "min_users": sharing.min_users}
        if any("$licenses" in query for query in queries.values()):
            bound["licenses"] = list(LICENSES)
        for relation in track(needed, "Reading"):
            store(source, target, relation.name, queries[relation], **bound)


def _check_privacy(source: Database, topics: Collection[str]) -> None:
    check_publishable(source, topics)
    [(count,)] = source.rows("private_photo_count", topics=list(topics))
    if count:
        log.warning(
            "This draws on photos that are not public, loaded with --include-private: %s.",
            f"{count:,}",
        )
