"""Collects what the page shows, from the queries in sql/report."""

from typing import Any

from storyline.events.applying import AlbumChoice, summarize
from storyline.loaders import LoadOptions
from storyline.pipeline.staleness import stale_steps
from storyline.pipeline.topic import Topic

# With the chart library's 5 MB and a few of figures, these keep the page under 20 MB.
MOST_NODES = 3000
PICTURE_BYTES = 8_000_000
SUMMARY_PHOTOS = 7

Row = dict[str, Any]


def contents(topic: Topic) -> Row:
    def rows(name: str, **parameters: Any) -> list[Row]:
        return topic.frame(name, most_nodes=MOST_NODES, **parameters).to_dicts()

    nodes, events, albums = rows("report_nodes"), rows("report_events"), rows("report_albums")
    node_photos, event_photos = rows("report_node_photos"), rows("report_event_photos")
    _attach(nodes, "codeword_id", "photos", node_photos)
    _attach(events, "event_id", "photos", event_photos)
    _attach(albums, "album_id", "segments", rows("report_segments"))
    for album in albums:
        summary = summarize(
            topic, AlbumChoice(None, album["album_id"], LoadOptions()), SUMMARY_PHOTOS
        )
        album["summary"] = summary.select("photo_id", "event", "own_caption").to_dicts()

    shown = [*(row for album in albums for row in album["summary"]), *event_photos, *node_photos]
    photo_ids = list(dict.fromkeys(row["photo_id"] for row in shown))
    photos = rows("report_photos", photo_ids=photo_ids, picture_bytes=PICTURE_BYTES)
    return {
        "status": rows("topic_status")[0],
        "is_stale": bool(stale_steps(topic)),
        "coverage": rows("report_coverage")[0],
        "faults": rows("report_faults"),
        "skips": topic.rows("report_skips"),
        "scores": rows("report_scores"),
        "events": events,
        "albums": albums,
        "photos": {photo.pop("photo_id"): photo for photo in photos},
        "charts": {
            "nodes": nodes,
            "edges": topic.rows("report_edges", most_nodes=MOST_NODES),
            "minutes": [minute for (minute,) in topic.rows("report_minutes")],
            "positions": topic.rows("report_positions"),
            "events": [{"id": event["event_id"], "name": event["name"]} for event in events],
            "order": topic.rows("report_event_order"),
            "timeline": rows("report_timeline"),
        },
    }


def _attach(parents: list[Row], key: str, name: str, children: list[Row]) -> None:
    """Give each parent, under `name`, the children that share its `key`."""
    lists = {parent[key]: parent.setdefault(name, []) for parent in parents}
    for child in children:
        lists.get(child.pop(key), []).append(child)
