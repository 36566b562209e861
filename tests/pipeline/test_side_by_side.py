"""Small topics that are built apart end as they would have in the file."""

import logging
import shutil

import polars as pl

from storyline import connect
from storyline.database.schema import stored_tables
from storyline.pipeline import side_by_side
from tests.results import assert_same_results, assert_sound, results
from tests.small_topics import FEWEST_TOPICS, GROUP_TOPICS, small_topics


def row_counts(database):
    counts = [f"(SELECT count(*) FROM {t.path}) AS {name}" for name, t in stored_tables().items()]
    return database.sql(f"SELECT {', '.join(counts)}").to_dicts()


def test_first_and_later_builds_equal_those_of_one_topic_at_a_time(database, monkeypatch, caplog):
    groups, build_group = [], side_by_side.build_group

    def spy(tables, names, *others, **options):
        groups.append(names)
        return build_group(tables, names, *others, **options)

    def history(database):
        caplog.clear()
        database.build(settings={"edge_users": 1})
        database.rename("codeword", "Market Square", "Our own name", topic="part 2")
        database.load(small_topics(first=150, photos=200))
        database.build()
        assert database.build().is_empty()
        assert len(database.sql("FROM codewords WHERE label = 'Our own name'")) == 1
        assert database.sql("SELECT count(*) FROM codewords WHERE label = 'Our corner'").item() == 4
        assert_sound(database)
        return sorted(caplog.messages), row_counts(database), results(database)

    caplog.set_level(logging.INFO, "storyline")
    monkeypatch.setattr(side_by_side, "build_group", spy)
    database.load(small_topics())
    middle = small_topics().select(pl.col("latitude", "longitude").median())
    database.load(middle.with_columns(name=pl.lit("Our corner"), radius=50), places=True)
    with connect(shutil.copy(database.path, database.path.with_name("apart.duckdb"))) as apart:
        messages, counts, expected = history(database)
        assert not groups
        monkeypatch.setattr(FEWEST_TOPICS, 2)
        monkeypatch.setattr(GROUP_TOPICS, 2)
        messages_apart, counts_apart, found = history(apart)

    assert sorted(name for group in groups for name in group) == sorted(
        2 * ["part 1", "part 2", "part 3"]
    )
    assert any("part 3: fitting" in message for message in messages)
    assert messages_apart == messages
    assert counts_apart == counts
    assert all(len(frame) for frame in expected.values())
    assert_same_results(found, expected)


def test_topics_with_pictures_or_personal_graphs_stay_in_the_file(everything):
    everything.load(small_topics())
    everything.load(
        everything.sql("FROM photos SEMI JOIN _internal.photo_files USING (photo_id)"),
        topic="pictured",
    )
    small = everything._reading().rows("small_topics", most_photos=1000)
    assert sorted(small) == [(f"part {number}", 150) for number in range(4)]
