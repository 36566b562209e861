"""Which rows and values of a public relation an export may show.

With --pseudonymize or --min-users only what is classed passes: any other relation comes out empty,
and any other column NULL.
"""

from storyline.database.sqlfiles import quote
from storyline.publishing.exporting.catalog import Relation
from storyline.publishing.exporting.classes import CLASSES, About
from storyline.publishing.exporting.sharing import Sharing

MAY_HOLD_PATHS = {
    "builds": {"settings"},
    "evaluations": {"settings"},
    "features": {"model"},
    "loads": {"sources"},
    "photo_extras": {"value"},
    "photos": {"image_url"},
    "rejected_images": {"reason"},
    "rejected_rows": {"source", "location", "detail"},
}
POINTS_AT_PHOTO = {"source", "location", "photo_id", "user_id"}
"""Blank for a photo that was set aside as private: downloaders name a file after its title."""


def shown_rows(relation: Relation, sharing: Sharing, *, is_narrowed: bool) -> str:
    """A query for what may be shown of the relation; if `is_narrowed`, of `$topics` alone."""
    is_empty = is_withheld(relation, sharing)
    columns = ", ".join(
        f"CAST({'NULL' if is_empty else _value(relation, each.name, sharing)} AS {each.type}) "
        f"AS {quote(each.name)}"
        for each in relation.columns
    )
    conditions = ["FALSE"] if is_empty else _conditions(relation, sharing, is_narrowed)
    # The stored order follows the original ids.
    order = " ORDER BY ALL" if sharing.is_private else ""
    where = " AND ".join(conditions) or "TRUE"
    return f"SELECT {columns} FROM {quote(relation.name)} AS shown WHERE {where}{order}"


def is_withheld(relation: Relation, sharing: Sharing) -> bool:
    """Whether none of the relation's rows is left."""
    if not (relation.is_ours and relation.name in CLASSES):
        return sharing.is_private
    return sharing.min_users > 1 and CLASSES[relation.name].about is About.PERSON


def _conditions(relation: Relation, sharing: Sharing, is_narrowed: bool) -> list[str]:
    conditions = _in_topics(relation) if is_narrowed else []
    if sharing.is_private:
        conditions.append(CLASSES[relation.name].condition)
        if sharing.min_users > 1 and CLASSES[relation.name].about is About.CROWD:
            conditions.append("shown.users >= $min_users")
    return conditions


def _in_topics(relation: Relation) -> list[str]:
    names = relation.column_names
    if "topic" in names:
        return ["shown.topic IN $topics"]
    if "photo_id" in names:
        return ["shown.photo_id IN (SELECT photo_id FROM photo_topics WHERE topic IN $topics)"]
    people = [name for name in names if name in ("user_id", "user_a", "user_b")]
    if not people and relation.is_ours:
        return ["FALSE"]
    members = "(SELECT user_id FROM topic_users WHERE topic IN $topics)"
    return [f"shown.{name} IN {members}" for name in people]


def _value(relation: Relation, name: str, sharing: Sharing) -> str:
    value = f"shown.{quote(name)}"
    if (relation.name, name) == ("rejected_images", "source"):
        value = f"parse_filename({value})"
    elif name in MAY_HOLD_PATHS.get(relation.name, ()):
        value = f"_internal.without_folders({value})"
    if relation.name == "rejected_rows" and name in POINTS_AT_PHOTO:
        value = f"if(shown.reason = 'private', NULL, {value})"
    if not sharing.is_private:
        return value
    return CLASSES[relation.name].columns.get(name, "NULL").format(value=value)
