"""Works out the names under which a private export shows topics, codewords and events."""

from collections.abc import Collection

import polars as pl

from storyline.database.connection import Database
from storyline.database.temporary import materialise
from storyline.errors import StorylineError
from storyline.publishing.exporting.sharing import Sharing
from storyline.runtime.progress import log


def choose_names(source: Database, topics: Collection[str], sharing: Sharing) -> list[str]:
    """Make the tables shown_topics and shown_nodes. Returns the topics that are left."""
    parameters = {"topics": list(topics), "crowd": sharing.crowd, "min_users": sharing.min_users}
    materialise(source, "personal_loads", "personal_topics", "shown_topics", **parameters)
    names = dict(source.execute("FROM shown_topics"))
    if not names and sharing.min_users > 1:
        raise StorylineError(
            f"Nothing here has {sharing.min_users} photographers behind it. Lower --min-users."
        )
    for topic, name in names.items():
        if name != topic:
            log.warning("Topic %r may be named after a person, so it is shown as %r.", topic, name)
    materialise(source, "node_photos", "node_crowds", "shared_centres", **parameters)
    materialise(source, "name_parts", "rare_phrases", **parameters)
    with source.registered(nearby_towns=_nearby_towns(source.frame("shared_places"))):
        materialise(source, "shortened_names", "shown_nodes", **parameters)
    return list(names)


def _nearby_towns(places: pl.DataFrame) -> pl.DataFrame:
    """A town's name is nobody's own, and tells no more than the position that is shown."""
    rows = []
    if not places.is_empty():
        from storyline.features.names.gazetteer import towns_around

        around = towns_around(places["lat", "lon"].to_numpy())
        for (topic, id_), towns in zip(places["topic", "codeword_id"].rows(), around, strict=True):
            rows += [(topic, id_, town.name, town.phrases[1], town.km) for town in towns]
    schema = {"topic": str, "id": int, "name": str, "short_key": str, "km": float}
    return pl.DataFrame(rows, schema, orient="row")
