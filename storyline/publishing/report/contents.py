"""Collects what the page shows, from the queries in sql/report."""

from calendar import month_name
from dataclasses import asdict

import polars as pl

from storyline.pipeline.freshness import stale_topics
from storyline.pipeline.topic import Topic
from storyline.publishing.drawing.diagram import lay_out
from storyline.publishing.drawing.shores import CREDIT, shores
from storyline.publishing.drawing.story import SOLID_USERS, Row, Story, View
from storyline.publishing.drawing.wording import clock, duration, plural, shortened
from storyline.publishing.report.comparisons import comparisons
lazy from storyline.events.contents import contents_of
lazy from storyline.events.summaries import event_sizes, summarise, with_pictures

SUMMARY_PHOTOS = 7
DIAGRAM_ROOM = (860, 480)
MOST_TIMED_FLOWS = 10_000
"""Beyond these, the codewords of fewest people have only the whole day's figures."""


def contents(story: Story) -> Row:
    nodes = {key: node for view in story.views for key, node in view.nodes.items()}
    for view in story.views:
        for node in view.nodes.values():
            node |= {"name": shortened(node["label"], 38), "facts": _facts(node, view)}
    albums = _albums(story)
    node_photos, event_photos = story.rows("report_node_photos"), story.rows("report_event_photos")
    _attach(list(nodes.values()), "codeword_id", "photos", node_photos)
    _attach(story.events, "event_id", "photos", event_photos)
    shown = [*(row for album in albums for row in album["summary"]), *event_photos, *node_photos]
    photo_ids = list(dict.fromkeys(row["photo_id"] for row in shown))
    photos = story.photos(photo_ids)

    main = story.views[0] if story.views else None
    minutes = _slider_stops(story)
    return {
        "story": story,
        "main": main,
        "solid_users": SOLID_USERS,
        "behind": stale_topics(story.built.database, story.built.name).get(story.built.name),
        "faults": story.built.frame("report_faults").to_dicts(),
        "skips": story.built.rows("report_skips"),
        "scores": story.rows("report_scores"),
        "timeline": story.rows("report_timeline"),
        "order": {(a, b): share for a, b, share in story.shown.rows("report_event_order")},
        "comparisons": comparisons(story, main) if main else [],
        "diagrams": {
            view.descriptor: lay_out(view.flows, view.nodes, bool(node_photos), DIAGRAM_ROOM)
            for view in story.views
            if view.flows
        },
        "minutes": minutes,
        "albums": albums,
        "photos": photos,
        "data": _script_data(story, minutes) | {"photos": photos, "solidUsers": SOLID_USERS},
    }


def _script_data(story: Story, minutes: list[int]) -> Row:
    """Flows go by column, which packs far smaller than by row."""
    sources = story.shown.rows("report_timed_sources", most_flows=MOST_TIMED_FLOWS)
    source_ids = [key for key, is_timed in sources if is_timed]
    timed = story.shown.frame("report_timed_flows", minutes=minutes, source_ids=source_ids)
    by_minute = timed.partition_by("minute", as_dict=True, include_key=False)
    flows = {minute: frame.to_dict(as_series=False) for (minute,), frame in by_minute.items()}
    flows["all"] = story.shown.frame("report_flows").to_dict(as_series=False)
    columns = ("codeword_id", "label", "name", "users", "photo_count", "lat", "lon", "facts")
    views = [
        {
            "descriptor": view.descriptor,
            "noun": view.noun,
            "nouns": view.nouns,
            "title": view.title,
            "hasMap": view.has_map,
            "isThin": view.is_thin,
            "measure": [view.measure[0], plural(view.measure[1]).capitalize()],
            "whyEmpty": None if view.flows else story.why_no_flows(view),
            "itineraries": view.itineraries,
            "nodes": [
                {name: node[name] for name in (*columns, "photos")} for node in view.nodes.values()
            ],
        }
        for view in story.views
    ]
    return {
        "views": views,
        "minutes": minutes,
        "flows": flows,
        "untimed": [key for key, is_timed in sources if not is_timed],
        "spots": story.spots(),
        "shores": {"credit": CREDIT, "sheets": _shore_sheets(story)},
    }


def _shore_sheets(story: Story) -> list[Row]:
    """The surroundings of the busiest places, and then the world."""
    places = [node for view in story.views for node in view.nodes.values()]
    busiest = [place for place in places if place["lat"] is not None][:10]
    if not busiest:
        return []
    lats, lons = ([place[axis] for place in busiest] for axis in ("lat", "lon"))
    lat, lon = (min(lats) + max(lats)) / 2, (min(lons) + max(lons)) / 2
    reach = max(3, 2 * (max(lons) - min(lons)), 4 * (max(lats) - min(lats)))
    near = [(lon - reach, lat - reach / 2, lon + reach, lat + reach / 2)] * (reach < 40)
    return [asdict(shores(*box)) for box in [*near, (lon - 180, -85, lon + 180, 85)]]


def _slider_stops(story: Story) -> list[int]:
    """The times of the topic's graphs, at most one per half hour."""
    step = story.built.settings.time_step
    return list(range(0, 1440, step * -(-30 // step)))


def _facts(node: Row, view: View) -> dict[str, str]:
    """A codeword's statistics by their headings; empty where the photos do not tell."""
    hour, month = node["busiest_hour"], node["busiest_month"]
    bounds = [node["min_stay_minutes"], node["max_stay_minutes"]]
    spans = [duration(minutes) for minutes in bounds if minutes is not None]
    stay = f"at least {spans[0]}" if len(spans) == 1 else " to ".join(spans)
    counts = {"Visits": node["visits"], "First stop": node["starts"], "Last stop": node["ends"]}
    return {name: "" if count is None else f"{count:,}" for name, count in counts.items()} | {
        "Busiest hour": "" if hour is None else clock(60 * hour),
        "Busiest month": month_name[month or 0],
        "Usual stay": stay if view.noun == "place" else "",
    }


def _albums(story: Story) -> list[Row]:
    # A summary needs the fitted model, and shows one person's own captions.
    albums = [] if story.sharing.is_private else story.rows("report_albums")
    if albums:
        _attach(albums, "album_id", "segments", story.rows("report_segments"))
        _attach(albums, "album_id", "summary", _summaries(story.shown, albums))
    return albums


def _summaries(topic: Topic, albums: list[Row]) -> list[Row]:
    """The photos that `summarize` chooses, for all the albums in one pass over the topic."""
    members = pl.concat(topic.frame("chosen_members", album=each["album_id"]) for each in albums)
    photos = with_pictures(topic, contents_of(topic, members))
    as_published = topic.settings.event_method == "paper"
    chosen = summarise(
        photos, SUMMARY_PHOTOS, event_sizes(topic, photos), as_published=as_published
    )
    return chosen.select("album_id", "photo_id", "event_id", "caption").to_dicts()


def _attach(parents: list[Row], key: str, name: str, children: list[Row]) -> None:
    """Give each parent, under `name`, the children that share its `key`."""
    lists = {parent[key]: parent.setdefault(name, []) for parent in parents}
    for child in children:
        lists.get(child.pop(key), []).append(child)
