"""What `-- idle without:` lets a build pass over would have done nothing."""

import polars as pl

from storyline.database.sqlfiles import Role, sql_files
from storyline.loaders import LoadOptions, load_sources
from storyline.pipeline.build import build_topic
from storyline.pipeline.topic import Topic
from tests.recommending.walks import walks
from tests.small_topics import small_topics


def test_a_file_that_is_passed_over_gives_no_rows_and_changes_none(scratch, monkeypatch):
    is_idle, tried, running = Topic.is_idle, set(), []
    unbound = dict.fromkeys(["for_user", "month", "near_lat", "near_lon"]) | {"graph_id": 0}

    def trying(topic, name, **parameters):
        if running or not is_idle(topic, name, **parameters):
            return False
        if name not in tried:
            tried.add(name)
            running.append(name)
            rows = topic.rows(name, **unbound | parameters)
            running.pop()
            assert rows in ([], [(0,)] * (sql_files()[name].role is Role.SCRIPT)), name
        return True

    monkeypatch.setattr(Topic, "is_idle", trying)
    photos = {
        "still": walks("a: x x", "b: y").rename({"place": "title"}),
        "bare": walks("c: . .").drop("place"),
        "town": small_topics().filter(topic="part 0").drop("topic"),
    }
    photos["still"] = photos["still"].with_columns(title=pl.lit("Red boat"), lat=1.0, lon=2.0)
    for name, rows in photos.items():
        load_sources(scratch, [rows], LoadOptions(topic=name))
        with Topic(scratch, name) as topic:
            build_topic(topic)
    guarded = {name for name, file in sql_files().items() if file.guards}
    # Some are never asked, since what reads them is passed over.
    with Topic(scratch, "bare") as topic:
        assert [name for name in sorted(guarded - tried) if not topic.is_idle(name)] == []
