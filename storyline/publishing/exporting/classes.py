"""What --pseudonymize and --min-users make of each public relation and of each of its columns.

A column's class is the SQL that stands in for it, with `{value}` for the stored value. It may read
the row as `shown`, the files shown_topics and shown_nodes, and the parameters that stage.py binds.
"""

from dataclasses import dataclass
from enum import Enum, auto


class About(Enum):
    PERSON = auto()
    CROWD = auto()
    """Its column `users` counts the people behind a row."""
    TOPIC = auto()


@dataclass(frozen=True)
class Classes:
    about: About
    columns: dict[str, str]
    condition: str = "TRUE"


def classed(
    about: About, plain: str = "", blank: str = "", *, where: str = "TRUE", **others: str
) -> Classes:
    """`plain` columns are shown as they are, and `blank` ones as NULL."""
    columns = dict.fromkeys(plain.split(), "{value}") | dict.fromkeys(blank.split(), "NULL")
    return Classes(about, {"topic": TOPIC_NAME, **columns, **others}, where)


def node(kind: str, id_: str, wanted: str = "name") -> str:
    """A column of shown_nodes, for the codeword or event with this id."""
    return (
        f"(SELECT node.{wanted} FROM shown_nodes AS node "
        f"WHERE node.topic = shown.topic AND node.kind = '{kind}' AND node.id = {id_})"
    )


def resting_on(people: str) -> str:
    """For a value that fewer people may stand behind than behind its row."""
    return f"if($min_users = 1 OR {people} >= $min_users, {{value}}, NULL)"


def centre(axis: str) -> str:
    """A crowd's mean, or else a rough position."""
    shared, people = (node("codeword", "shown.codeword_id", name) for name in (axis, "geotaggers"))
    return f"coalesce({shared}, round({resting_on(people)}, 2))"


def visitors(condition: str) -> str:
    """How many people have such a `visit` to the row's codeword."""
    return (
        "(SELECT count(DISTINCT visit.user_id) FROM visits AS visit WHERE "
        f"visit.topic = shown.topic AND visit.codeword_id = shown.codeword_id AND {condition})"
    )


def ends(kind: str) -> dict[str, str]:
    """The columns of an edge between two codewords or two events."""
    return {
        "source_id": "{value}",
        "target_id": "{value}",
        "source": node(kind, "shown.source_id"),
        "target": node(kind, "shown.target_id"),
    }


def between_crowds(kind: str) -> str:
    source, target = (node(kind, f"shown.{end}_id", "users") for end in ("source", "target"))
    return f"least({source}, {target}) >= $min_users"


def unshown_share(graph: str) -> str:
    """The edges that are left out join "other", or the gap would tell their share."""
    total = f"sum(shown.move_probability) OVER (PARTITION BY shown.topic, shown.source_id, {graph})"
    return f"if($min_users = 1 OR {{value}} IS NULL, {{value}}, greatest(round(1 - {total}, 9), 0))"


PERSON, CROWD, TOPIC = About
TOPIC_NAME = "(SELECT named.name FROM shown_topics AS named WHERE named.topic = {value})"
USER, PHOTO, ALBUM, GROUP = (
    f"_internal.pseudonym('{kind}', {{value}})" for kind in ("user", "photo", "album", "group")
)
MINUTE = "date_trunc('minute', {value})"
KILOMETRE = "round({value}, 2)"
# Any other is kept as the source spells it, which may be "© Anna Fenn".
KNOWN_LICENSE = "if({value} IN $licenses, {value}, NULL)"
LABEL, EVENT = node("codeword", "shown.codeword_id"), node("event", "shown.event_id")

# With the count of one order, its share would tell the count of the other.
UNLESS_FEW_DISAGREE = resting_on(
    "coalesce((SELECT nullif(other.users, 0) FROM event_order AS other "
    "WHERE other.topic = shown.topic AND other.source_id = shown.target_id "
    "AND other.target_id = shown.source_id), shown.users)"
)
STOPS = (
    "(SELECT list(node.name ORDER BY list_position(shown.stop_ids, node.id)) "
    "FROM shown_nodes AS node WHERE node.topic = shown.topic AND node.kind = 'codeword' "
    "AND list_contains(shown.stop_ids, node.id))"
)
# Coverage is a running total, whose steps would tell how many people each itinerary adds.
_FEWEST_ADDED = (
    "(SELECT min(other.new_users) FROM itineraries AS other WHERE other.topic = shown.topic "
    "AND other.descriptor = shown.descriptor AND other.itinerary_id <= shown.itinerary_id)"
)
_STAYS_BETWEEN_MOVES = (
    "visit.left_at > visit.arrived_at AND NOT (visit.is_first OR visit.is_last OR visit.is_tied)"
)
_MOVE = "source_descriptor target_descriptor move_probability low high users source_users"
_EDGE = f"{_MOVE} minute lag coefficient probability all_day_users basis"

WITHHELD = {"features", "loads", "photo_extras", "rejected_images", "rejected_rows", "thumbnails"}

# fmt: off
CLASSES = {
    "topics": classed(TOPIC, "main_descriptor"),
    "builds": classed(
        TOPIC, "built_at settings", data_through=f"if($min_users = 1, {MINUTE}, NULL)"
    ),

    "users": classed(PERSON, "photo_count", user_id=USER, first_at=MINUTE, last_at=MINUTE),
    "topic_users": classed(
        PERSON, "active_days photo_count", user_id=USER, first_at=MINUTE, last_at=MINUTE
    ),
    "user_ties": classed(PERSON, "weight", user_a=USER, user_b=USER),
    "friendships": classed(PERSON, "weight", user_a=USER, user_b=USER),
    "group_members": classed(PERSON, "makes_friends", group_id=GROUP, user_id=USER),
    "photos": classed(
        PERSON, "time_status privacy is_time_suspect", license=KNOWN_LICENSE,
        blank="title description tags machine_tags image_url taken_raw uploaded_at updated_at "
        "utc_offset is_brief",
        photo_id=PHOTO, user_id=USER, taken_at=MINUTE, lat=KILOMETRE, lon=KILOMETRE,
    ),
    "photo_topics": classed(PERSON, photo_id=PHOTO),

    "streams": classed(
        PERSON, "stream_id photo_count", user_id=USER, started_at=MINUTE, ended_at=MINUTE
    ),
    "stream_photos": classed(
        PERSON, "stream_id position", photo_id=PHOTO, user_id=USER, taken_at=MINUTE
    ),
    "photo_codewords": classed(
        PERSON, "descriptor codeword_id rank weight", photo_id=PHOTO, label=LABEL
    ),
    "visits": classed(
        PERSON,
        "descriptor stream_id position codeword_id photo_count is_first is_last leg is_tied",
        user_id=USER, label=LABEL, arrived_at=MINUTE, left_at=MINUTE,
    ),
    "moves": classed(
        PERSON, "descriptor stream_id position gap_seconds", user_id=USER, moved_at=MINUTE,
        **ends("codeword"),
    ),
    "stream_loads": classed(PERSON, "stream_id load_id"),
    "itinerary_streams": classed(
        PERSON, "itinerary_id stream_id", user_id=USER, started_at=MINUTE, ended_at=MINUTE
    ),
    "personal_edges": classed(
        PERSON, f"{_EDGE} month other_probability", user_id=USER, near_lat=KILOMETRE,
        near_lon=KILOMETRE, **ends("codeword"),
    ),

    "codewords": classed(
        CROWD, "codeword_id descriptor users photo_count", label=LABEL,
        lat=centre("lat"), lon=centre("lon"),
    ),
    "codeword_stats": classed(
        CROWD, "codeword_id descriptor users visits", label=LABEL,
        starts=resting_on(visitors("visit.is_first AND NOT visit.is_last")),
        ends=resting_on(visitors("visit.is_last AND NOT visit.is_first")),
        busiest_hour=resting_on(visitors("_internal.clock_hour(visit.arrived_at) = {value}")),
        busiest_month=resting_on(visitors("month(visit.arrived_at) = {value}")),
        stay_users=resting_on("{value}"), min_stay_minutes=resting_on("shown.stay_users"),
        max_stay_minutes=resting_on(visitors(_STAYS_BETWEEN_MOVES)),
    ),
    "itineraries": classed(
        CROWD, "itinerary_id descriptor stop_ids users streams usual_start usual_minutes",
        stops=STOPS, new_users=resting_on("{value}"), coverage=resting_on(_FEWEST_ADDED),
    ),
    "transition_counts": classed(
        CROWD, "count users", where=between_crowds("codeword"), **ends("codeword")
    ),
    "storyline_edges": classed(
        CROWD, _EDGE, where=between_crowds("codeword"), **ends("codeword"),
        other_probability=unshown_share("shown.minute, shown.lag, shown.target_descriptor"),
    ),
    "storyline_summary": classed(
        CROWD, _MOVE, where=between_crowds("codeword"), **ends("codeword"),
        other_probability=unshown_share("shown.target_descriptor"),
    ),

    "albums": classed(
        PERSON, "photo_count", blank="title", album_id=ALBUM, user_id=USER, started_at=MINUTE,
        ended_at=MINUTE,
    ),
    "album_photos": classed(PERSON, "position unit is_ordered", album_id=ALBUM, photo_id=PHOTO),
    "album_solutions": classed(PERSON, "solver status objective gap seconds", album_id=ALBUM),
    "photo_events": classed(
        PERSON, "position event_id segment score", album_id=ALBUM, photo_id=PHOTO, event=EVENT
    ),

    "events": classed(
        CROWD, "event_id is_misc photo_count album_count users has_order", name=EVENT,
        usual_position=resting_on(node("event", "shown.event_id", "timekeepers")),
    ),
    # The example photo would tie a caption to its author.
    "event_captions": classed(
        CROWD, "event_id rank caption users", blank="photo_id", where="shown.users >= $crowd"
    ),
    "event_transitions": classed(
        CROWD, "count probability crowd_probability users", where=between_crowds("event"),
        **ends("event"),
    ),
    "event_order": classed(
        CROWD, "count users", where=between_crowds("event"), **ends("event"),
        **dict.fromkeys(["probability", "crowd_probability", "low", "high"], UNLESS_FEW_DISAGREE),
    ),

    "evaluations": classed(
        CROWD, "task method metric value low high cases users folds settings evaluated_at"
    ),
}
# fmt: on
