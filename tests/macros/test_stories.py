from datetime import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.stories import SEASIDE, invented_story
from storyline.errors import StorylineError

TOPICS = ["sea", "it's invented"]


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    """One topic with a column of categories, one with loops and two descriptors, one unbuilt."""
    with connect(tmp_path_factory.mktemp("macros") / "stories.duckdb") as database:
        database.load(generate(1500).photos.drop("title"), topic=TOPICS[0], codeword="activity")
        database.load(
            generate(1200, story=invented_story(14), seed=1).photos,
            topic=TOPICS[1],
            codeword="activity",
        )
        settings = {"time_step": 50, "markov_order": 2}
        database.build(TOPICS[0], settings=settings)
        database.build(TOPICS[1], settings=settings | {"descriptors": "activity,position"})
        database.load(generate(10, seed=2).photos, topic="unbuilt")
        yield database


def nearest_minute(at):
    clock = 60 * at.hour + at.minute
    return min([*range(0, 1440, 50), 1440], key=lambda minute: abs(minute - clock)) % 1440


def moves_of(database, topic):
    return database.sql(
        """SELECT minute, source, target, move_probability FROM storyline_edges
        WHERE topic = $topic AND lag = 1 AND source != target
        AND source_descriptor = target_descriptor
        ORDER BY round(move_probability, 9) DESC, target_id""",
        topic=topic,
    ).rows()


def followers_of(database, topic, path):
    legs = database.sql(
        """SELECT user_id, list(label ORDER BY position) FROM visits WHERE topic = $topic
        GROUP BY descriptor, stream_id, leg, user_id""",
        topic=topic,
    ).rows()
    return [
        len({user for user, leg in legs for at in range(len(leg)) if leg[at : at + n] == path[:n]})
        for n in range(1, len(path) + 1)
    ]


def a_start(database, data):
    topic = data.draw(st.sampled_from(TOPICS))
    labels = database.sql("SELECT label FROM codewords WHERE topic = $topic", topic=topic)["label"]
    label = data.draw(st.sampled_from(sorted(labels)))
    return topic, label, time(data.draw(st.integers(8, 23)), data.draw(st.integers(0, 59)))


@pytest.mark.parametrize(
    ("at", "minute"), [("00:24", 0), ("00:26", 50), ("23:39", 1400), ("23:41", 0), ("24:00", 0)]
)
def test_the_nearest_graph_is_found_on_a_circle(stories, at, minute):
    assert stories.sql("SELECT graph_minute('sea', $at)", at=at).item() == minute


@given(st.data())
def test_what_follows_is_the_graph_s_row(stories, data):
    topic, label, at = a_start(stories, data)
    found = stories.sql("FROM what_follows($t, $l, $at)", t=topic, l=label, at=at)
    expected = [
        row[2:] for row in moves_of(stories, topic) if row[:2] == (nearest_minute(at), label)
    ]
    if "all day" in found["basis"]:
        assert not expected or found["source_users"].max() < 5
        expected = stories.sql(
            "SELECT target, move_probability FROM storyline_summary WHERE topic = $t AND "
            "source = $l ORDER BY round(move_probability, 9) DESC, target_id",
            t=topic,
            l=label,
        ).rows()
    assert found["target", "move_probability"].rows() == expected
    for other in found["other_probability"]:
        assert found["move_probability"].sum() + other == pytest.approx(1)


def test_what_follows_depends_on_the_time(stories):
    def after_cliffs(at):
        return stories.sql("FROM what_follows('sea', 'cliffs', $at)", at=at)["target"][0]

    assert after_cliffs("13:00") in ("beach", "cafe")
    assert after_cliffs("19:00") == "sunset"


@given(st.data(), st.integers(0, 20))
def test_story_path_is_the_greedy_walk(stories, data, steps):
    topic, label, at = a_start(stories, data)
    moves, path, now = moves_of(stories, topic), [label], nearest_minute(at)
    while len(path) <= steps:
        waits = [
            ((minute - now) % 1440, rank, minute, target)
            for rank, (minute, source, target, _probability) in enumerate(moves)
            if source == path[-1] and target not in path and (minute - now) % 1440 <= 180
        ]
        if not waits:
            break
        *_order, now, target = min(waits)
        path.append(target)
    found = stories.sql("FROM story_path($t, $l, $at, $n)", t=topic, l=label, at=at, n=steps)
    assert found["step", "label"].rows() == list(enumerate(path))
    assert found["followers"].to_list() == followers_of(stories, topic, path)


def test_the_typical_story_is_a_planted_one(stories):
    labels = stories.sql("FROM typical_story('sea')")["label"].to_list()
    assert labels[0] == "station" and len(labels) >= 4
    assert set(pairwise(labels)) <= SEASIDE.edges


@pytest.mark.parametrize("descriptor", [None, "position"])
def test_the_typical_story_has_one_descriptor_and_followers(stories, descriptor):
    main = stories.sql("FROM topics").filter(topic=TOPICS[1])["main_descriptor"].item()
    story = stories.sql("FROM typical_story($t, descriptor := $d)", t=TOPICS[1], d=descriptor)
    assert set(story["descriptor"]) == {descriptor or main}
    assert story["label"].is_unique().all()
    assert story["step"].to_list() == list(range(len(story)))
    assert story["followers"].to_list() == followers_of(stories, TOPICS[1], [*story["label"]])
    assert len(story) >= 2 and story["followers"].min() >= 2


@pytest.mark.parametrize(
    "call",
    [
        "what_follows({topic}, {label}, '14:00')",
        "story_path({topic}, {label}, '14:00', 4)",
        "typical_story({topic})",
    ],
)
def test_columns_may_be_passed_whatever_their_names(stories, call):
    starts = "SELECT DISTINCT ON (topic) topic, label FROM codewords ORDER BY users DESC, label"
    lateral = call.format(topic="topic", label="label")
    together = stories.sql(f"SELECT found.* FROM ({starts}) AS starts, {lateral} AS found").rows()
    apart = [
        row
        for topic, label in stories.sql(starts)["topic", "label"].rows()
        for row in stories.sql(
            "FROM " + call.format(topic="$t", label="$l"), t=topic, l=label
        ).rows()
    ]
    assert sorted(together, key=str) == sorted(apart, key=str) != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("typical_story('see')", "no topic 'see'. Try 'sea'"),
        ("typical_story(NULL)", "no topic 'NULL'"),
        ("typical_story('sea', descriptor := 'txt')", "no descriptor 'txt'. Try 'activity'"),
        ("typical_story('unbuilt')", "storyline build"),
        ("what_follows('see', 'beach', '12:00')", "no topic 'see'"),
        ("what_follows('sea', 'beech', '03:00')", "no codeword 'beech'. Try 'beach'"),
        ("what_follows('unbuilt', 'beach', '12:00')", "storyline build"),
        ("what_follows('sea', 'beech', NULL)", "no codeword 'beech'"),
        ("representative_photos('see', 'beach', '12:00')", "no topic 'see'"),
        ("representative_photos('unbuilt', 'beach', '12:00')", "storyline build"),
        ("kernel_weights('see', 0)", "no topic 'see'"),
        ("story_path('see', 'beach', '12:00', 3)", "no topic 'see'"),
        ("story_path('unbuilt', 'beach', '12:00', 3)", "storyline build"),
        ("story_path('sea', 'light', '12:00', 0)", "Try 'lighthouse'"),
        ("story_path('sea', 'beach', '12:00', -1)", "0 or more"),
    ],
)
def test_a_mistake_is_an_error_even_when_only_rows_are_counted(stories, call, message):
    with pytest.raises(StorylineError, match=message):
        stories.sql(f"SELECT count(*) FROM {call}")
