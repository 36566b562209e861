"""Works out the names under which a private export shows topics, codewords and events."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import duckdb
import polars as pl

from storyline.database.connection import Database
from storyline.database.temporary import materialise
from storyline.errors import StorylineError
from storyline.publishing.exporting.sharing import Sharing
from storyline.runtime.progress import log
lazy from storyline.features.names.gazetteer import towns_around
lazy from storyline.features.names.keys import key_of

_TOPICS = ("personal_loads", "personal_topics", "shown_topics")
_NODES = ("node_photos", "node_crowds", "shared_centres", "name_parts", "shared_phrases")
_NAMES = ("shortened_names", "shown_nodes")


@contextmanager
def chosen_names(
    source: Database, topics: Collection[str], sharing: Sharing, *, with_nodes: bool
) -> Iterator[list[str]]:
    """Provide the tables shown_topics and shown_nodes. Yields the topics that are left."""
    parameters = {"topics": list(topics), "crowd": sharing.crowd, "min_users": sharing.min_users}
    try:
        materialise(source, *_TOPICS, **parameters)
        left = _shown_topics(source, sharing)
        if with_nodes:
            materialise(source, *_NODES, **parameters)
            with source.registered(nearby_towns=_nearby_towns(source.frame("shared_places"))):
                materialise(source, *_NAMES, **parameters)
        yield left
    finally:
        with suppress(duckdb.Error):
            for name in (*_TOPICS, *_NODES, *_NAMES):
                source.execute(f"DROP TABLE IF EXISTS temp.{name}")


def _shown_topics(source: Database, sharing: Sharing) -> list[str]:
    names = dict(source.execute("FROM shown_topics"))
    if not names and sharing.min_users > 1:
        raise StorylineError(
            f"Nothing here has {sharing.min_users} photographers behind it. Lower --min-users."
        )
    for topic, name in names.items():
        if name != topic:
            log.warning("Topic %r may be named after a person, so it is shown as %r.", topic, name)
    return list(names)


def _nearby_towns(places: pl.DataFrame) -> pl.DataFrame:
    """Each place's nearest town, and those of its phrases that name a town nearby.

    A town's name is nobody's own, and tells no more than the position that is shown.
    """
    rows = []
    if not places.is_empty():
        around = towns_around(places["lat", "lon"].to_numpy())
        keyed = places.drop("lat", "lon").with_columns(
            keys=pl.col("phrases").list.eval(key_of(pl.element()))
        )
        for (topic, id_, phrases, keys), towns in zip(keyed.rows(), around, strict=True):
            known = {key for town in towns for key in town.phrases}
            named = [phrase for phrase, key in zip(phrases, keys, strict=True) if key in known]
            if towns:
                rows.append((topic, id_, min(towns, key=lambda town: town.km).name, named))
    schema = pl.Schema({"topic": str, "id": int, "nearest": str, "phrases": list[str]})
    return pl.DataFrame(rows, schema, orient="row")
