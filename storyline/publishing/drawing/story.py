"""A topic's results as the report and the plots read them, from the queries in sql/report."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from storyline.errors import StorylineError, unknown
from storyline.pipeline.topic import Topic
from storyline.publishing.drawing.wording import plural, titled
from storyline.publishing.exporting.sharing import Sharing

Row = dict[str, Any]

PICTURE_BYTES = 8_000_000
SOLID_USERS = 10
"""A flow of fewer people is called thin evidence."""

_MADE_FROM = {
    "text": "captions and tags", "position": "positions", "scene": "scenery",
    "sift": "colours and textures", "hog": "shapes", "tiny": "overall colour", "deep": "content",
}  # fmt: skip


def ends(flow: Row) -> tuple[int, int]:
    return flow["source_id"], flow["target_id"]


@dataclass(frozen=True)
class View:
    """The codewords of one descriptor, the busiest first, with what joins them."""

    descriptor: str
    noun: str
    title: str
    has_map: bool
    nodes: dict[int, Row]
    flows: list[Row]
    itineraries: list[Row]

    @property
    def nouns(self) -> str:
        return plural(self.noun)

    @property
    def is_thin(self) -> bool:
        return not self.flows or self.flows[0]["users"] < SOLID_USERS

    @property
    def measure(self) -> tuple[str, str]:
        """The column that ranks the codewords, and its noun: photos, if each has one person."""
        is_crowd = next(iter(self.nodes.values()))["users"] > 1
        return ("users", "person") if is_crowd else ("photo_count", "photo")


class Story:
    """`shown` holds what may be published. Only totals and reasons are taken from `built`."""

    def __init__(self, built: Topic, shown: Topic, sharing: Sharing) -> None:
        self.built, self.shown, self.sharing = built, shown, sharing

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.shown.frame(name, **parameters).to_dicts()

    @property
    def title(self) -> str:
        return titled(self.shown.name)

    @cached_property
    def status(self) -> Row:
        return self.built.frame("topic_status").row(0, named=True)

    @cached_property
    def coverage(self) -> Row:
        return self.built.frame("report_coverage").row(0, named=True)

    @cached_property
    def events(self) -> list[Row]:
        return self.rows("report_events")

    @cached_property
    def views(self) -> list[View]:
        """The main descriptor's comes first."""
        descriptors, nodes = self.rows("report_descriptors"), self.rows("report_nodes")
        flows, itineraries = self.rows("report_flows"), self.rows("report_itineraries")
        namesakes = Counter(row["noun"] for row in descriptors)
        views = []
        for row in descriptors:
            name, title = row["descriptor"], plural(row["noun"]).capitalize()
            if namesakes[row["noun"]] > 1 or row["noun"] == "category":
                title += f", by {_MADE_FROM.get(name, name)}"
            own = {node["codeword_id"]: node for node in nodes if node["descriptor"] == name}
            views.append(
                View(
                    **row,
                    title=title,
                    nodes=own,
                    flows=[flow for flow in flows if flow["source_id"] in own],
                    itineraries=[each for each in itineraries if each["descriptor"] == name],
                )
            )
        return views

    def view(self, descriptor: str | None) -> View:
        if not self.views:
            raise StorylineError(self.why_no_views())
        views = {view.descriptor: view for view in self.views}
        if descriptor is not None and descriptor not in views:
            raise unknown("descriptor", descriptor, views)
        return views[descriptor] if descriptor else self.views[0]

    def photos(self, photo_ids: list[str]) -> dict[str, Row]:
        """Credits and pictures. Where the pictures are too many, the later ones are left out."""
        rows = self.rows("report_photos", photo_ids=photo_ids, picture_bytes=PICTURE_BYTES)
        return {row.pop("photo_id"): row for row in rows}

    def spots(self) -> list[tuple[float, float]]:
        """Where photos were taken. Shared positions are rounded, and would only draw a grid."""
        has_map = any(view.has_map for view in self.views)
        if self.sharing.is_private or not has_map:
            return []
        return self.shown.rows("report_positions")

    def why_no_views(self) -> str:
        if self.status["codewords"]:
            return f"No place, subject or look has {self.sharing.min_users} people behind it."
        return (
            "No places, subjects or looks were found: "
            "too few photos have a position, a caption or a picture."
        )

    def why_no_flows(self, view: View) -> str:
        if not self.coverage["timed"]:
            return "There are no flows, because no photo has a usable time."
        if not self.coverage["clocked"]:
            return "There are no flows, because the photos have dates but no times of day."
        if view.descriptor not in self.coverage["with_moves"]:
            return (
                f"There are no flows, because nobody photographed two {view.nouns} in a known "
                "order. That takes photos of one outing with different clock times."
            )
        return f"There are no flows: too few people went the same way between two {view.nouns}."

    def why_no_itineraries(self, view: View) -> str:
        return (
            f"There are no itineraries: too few people visited the same three {view.nouns} "
            "in the same order."
        )

    def why_no_events(self) -> str:
        if self.status["events"] > 1 and self.sharing.min_users > 1:
            return f"No event or theme has {self.sharing.min_users} people behind it."
        return "No events or themes were found. They need albums with captions, tags or pictures."
