"""Which rows and values of a public relation an export may show.

With --pseudonymize or --min-users only what is listed here passes: an unlisted relation
comes out empty, and an unlisted column NULL.
"""

from storyline.database.sqlfiles import quote
from storyline.publishing.exporting.catalog import Column, Relation
from storyline.publishing.exporting.options import ExportOptions

FEWEST_SHARERS = 3
"""A name, caption or place that fewer people share may be one person's own."""

CODEWORD_RELATIONS = {
    "codewords", "photo_codewords", "visits", "moves", "transition_counts", "storyline_edges",
    "storyline_summary", "personal_edges",
}  # fmt: skip
EVENT_RELATIONS = {"events", "event_captions", "event_transitions", "event_order", "photo_events"}
TOPIC_RELATIONS = {"topics", "builds"}
SHARED_RELATIONS = CODEWORD_RELATIONS | EVENT_RELATIONS | TOPIC_RELATIONS | {
    "users", "topic_users", "photos", "photo_topics", "streams", "stream_photos", "albums",
    "album_photos", "album_solutions", "friendships", "user_ties", "group_members", "evaluations",
}  # fmt: skip

IDENTIFIERS = {
    "user_id": "user", "user_a": "user", "user_b": "user", "photo_id": "photo",
    "album_id": "album", "group_id": "group",
}  # fmt: skip
NAMES = {
    "label": "codeword_id", "name": "event_id", "event": "event_id", "source": "source_id",
    "target": "target_id",
}  # fmt: skip
"""The columns that name a codeword or an event, each with the column of its id."""

POSITIONS = {"lat", "lon", "near_lat", "near_lon"}
TIMES = {
    "taken_at", "started_at", "ended_at", "arrived_at", "left_at", "moved_at", "first_at",
    "last_at", "data_through",
}  # fmt: skip
HARMLESS = {
    "topic", "built_at", "settings", "descriptor", "source_descriptor", "target_descriptor",
    "codeword_id", "event_id", "source_id", "target_id", "stream_id", "position", "rank", "weight",
    "users", "count", "photo_count", "active_days", "time_status", "is_time_suspect", "license",
    "privacy", "makes_friends", "is_first", "is_last", "gap_seconds", "minute", "month", "lag",
    "coefficient", "probability", "move_probability", "is_misc", "segment", "solver", "status",
    "objective", "gap", "seconds", "task", "method", "metric", "value", "low", "high", "cases",
    "folds", "evaluated_at", "album_count", "usual_position", "crowd_probability", "unit",
    "is_ordered", "score",
}  # fmt: skip
MAY_HOLD_PATHS = {
    "settings", "model", "image_url", "sources", "location", "reason", "detail",
    "rejected_rows.source", "photo_extras.value",
}  # fmt: skip
POINTS_AT_PHOTO = {"source", "location", "photo_id", "user_id"}
"""Blank for a photo that was set aside as private: downloaders name a file after its title."""


def crowd(options: ExportOptions) -> int:
    """How many people must share a name or a place for it to be shown."""
    return max(options.min_users, FEWEST_SHARERS if options.pseudonymize else 1)


def shown_rows(relation: Relation, options: ExportOptions) -> str:
    """A query for what may be shown of the relation. It reads `$topics` and `shown_names`."""
    columns = ", ".join(
        f"CAST({_value(relation, column, options)} AS {column.type}) AS {quote(column.name)}"
        for column in relation.columns
    )
    conditions = " AND ".join(_conditions(relation, options)) or "TRUE"
    # The stored order follows the original ids.
    order = " ORDER BY ALL" if options.is_private else ""
    return f"SELECT {columns} FROM {quote(relation.name)} AS shown WHERE {conditions}{order}"


def is_withheld(relation: Relation, options: ExportOptions) -> bool:
    """Whether the options leave none of the relation's rows."""
    if options.is_private and not (relation.is_ours and relation.name in SHARED_RELATIONS):
        return True
    return options.min_users > 1 and not _describes_crowds(relation)


def _describes_crowds(relation: Relation) -> bool:
    names = relation.column_names
    return relation.name in TOPIC_RELATIONS or ("users" in names and "user_id" not in names)


def _conditions(relation: Relation, options: ExportOptions) -> list[str]:
    if is_withheld(relation, options):
        return ["FALSE"]
    conditions = _in_topics(relation) if options.topics or options.min_users > 1 else []
    if options.min_users > 1 and "users" in relation.column_names:
        conditions.append(f"shown.users >= {options.min_users:d}")
        ids = sorted(set(NAMES.values()) & set(relation.column_names))
        conditions += [f"{_node(relation, name, 'users')} >= {options.min_users:d}" for name in ids]
    if options.pseudonymize and "caption" in relation.column_names:
        conditions.append(f"shown.users >= {FEWEST_SHARERS}")
    return conditions


def _in_topics(relation: Relation) -> list[str]:
    names = relation.column_names
    if "topic" in names:
        return ["shown.topic IN $topics"]
    if "photo_id" in names:
        return ["shown.photo_id IN (SELECT photo_id FROM photo_topics WHERE topic IN $topics)"]
    people = [name for name in names if IDENTIFIERS.get(name) == "user"]
    if not people and relation.is_ours:
        return ["FALSE"]
    members = "(SELECT user_id FROM topic_users WHERE topic IN $topics)"
    return [f"shown.{name} IN {members}" for name in people]


def _value(relation: Relation, column: Column, options: ExportOptions) -> str:
    name, value = column.name, f"shown.{quote(column.name)}"
    if (relation.name, name) == ("rejected_images", "source"):
        value = f"parse_filename({value})"
    elif relation.is_ours and {name, f"{relation.name}.{name}"} & MAY_HOLD_PATHS:
        value = f"_internal.without_folders({value})"
    if relation.name == "rejected_rows" and name in POINTS_AT_PHOTO:
        value = f"if(shown.reason = 'private', NULL, {value})"
    if not options.is_private or name in HARMLESS:
        return value
    if is_withheld(relation, options):
        return "NULL"

    if name in IDENTIFIERS:
        # In a crowd's row an id gives an example, and would tie a caption to its author.
        is_example = _describes_crowds(relation)
        return "NULL" if is_example else f"_internal.pseudonym('{IDENTIFIERS[name]}', {value})"
    if name in TIMES:
        return f"date_trunc('minute', {value})"
    if name in POSITIONS:
        is_shared = (
            f"shown.users >= {crowd(options):d}" if relation.name == "codewords" else "FALSE"
        )
        return f"if({is_shared}, {value}, round({value}, 2))"
    if NAMES.get(name) in relation.column_names:
        return _node(relation, NAMES[name], "name")
    return value if name == "caption" and "users" in relation.column_names else "NULL"


def _node(relation: Relation, id_column: str, wanted: str) -> str:
    """A column of `shown_names`, for the codeword or event whose id is in `id_column`."""
    kind = "event" if relation.name in EVENT_RELATIONS else "codeword"
    return (
        f"(SELECT node.{wanted} FROM shown_names AS node WHERE node.topic = shown.topic "
        f"AND node.kind = '{kind}' AND node.id = shown.{id_column})"
    )
