"""Invented photos, some at the positions of real towns so that the gazetteer knows them."""

from collections import defaultdict
from itertools import count

import numpy as np
import polars as pl
import pytest

from storyline.features.names.evidence import gather
from storyline.features.names.keys import keys_of
from storyline.features.names.mentions import mentioned_places
from storyline.features.names.naming import name_clusters, name_found_places
from storyline.features.names.new_subjects import name_new_subjects
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from tests.events.albums import load, with_pictures

AT_SEA = np.array([40.0, -40.0])
KONSTANZ, MEERSBURG, LINDAU = (47.6603, 9.1758), (47.6942, 9.2711), (47.546, 9.684)


def table(*clusters):
    """Each cluster is a list of titles, one per person. A title that starts with # is tags."""
    ids = count()
    return pl.DataFrame(
        {
            "photo_id": f"p{next(ids)}",
            "user_id": f"u{person}",
            "title": "IMG_1" if text.startswith("#") else text,
            "tags": text[1:] if text.startswith("#") else "",
            "cluster": cluster,
        }
        for cluster, texts in enumerate(clusters)
        for person, text in enumerate(texts)
    )


def located(photos, centres):
    lat, lon = np.array(centres)[photos["cluster"]].T
    return photos.with_columns(lat=lat, lon=lon)


def in_a_row(places):
    return AT_SEA + np.outer(np.arange(places), [0.004, 0])


@pytest.fixture
def topic_of(scratch):
    def loaded(photos):
        load(scratch, photos.drop("cluster").with_columns(taken_at=pl.datetime(2020, 5, 5, 9)))
        topic = Topic(scratch, "t")
        fit(topic, "photo_texts")
        return topic

    return loaded


@pytest.fixture
def place_names(topic_of):
    def named(*clusters, centres=None, taken=()):
        centres = in_a_row(len(clusters)) if centres is None else np.array(centres)
        photos = located(table(*clusters), centres)
        return name_clusters(topic_of(photos), photos, "place", len(clusters), centres, taken)

    return named


def test_places_get_their_own_phrases_and_not_the_citys(place_names):
    city = ["Marlhaven"] * 6 + ["#marlhaven nikon"] * 4
    names = place_names(
        [*city, "Le Pont des Marées", "#pontdesmarées", "#pontdesmarees", "#pontdesmarees"],
        [*city, *["Tin Weaver's Garden in Marlhaven"] * 2, "Tin Weaver's Garden", "The garden"],
        [*city, "拙政园的荷花", "拙政园", "#拙政园"],
        [*city, *["#marketsquare"] * 3],
    )
    assert names == ["Pont des Marées", "Tin Weaver's Garden", "拙政园", "Market Square"]


def test_a_place_without_a_name_is_near_one_and_coordinates_come_last(place_names):
    centres = [*in_a_row(3), AT_SEA + 5]
    nameless = ["Unter der", "Canon EOS", "Canon EOS", "Sunset", "Sunset", "Omas Gartenlaube"]
    names = place_names(["Gull Rock"] * 6, nameless, ["IMG_2"] * 3, ["IMG_2"] * 3, centres=centres)
    assert names == ["Gull Rock", "near Gull Rock", "north of Gull Rock", "45.0000, -35.0000"]


def test_towns_name_places_and_tell_namesakes_apart(place_names):
    names = place_names(
        ["Konstanz"] * 12,
        ["Konstanz"] * 10 + ["Schnetztor"] * 2,
        ["Germany"] * 40,
        ["Mangturm"] * 8,
        ["Mangturm"] * 3,
        centres=[KONSTANZ, (47.658, 9.171), MEERSBURG, LINDAU, (47.3947, 9.0225)],
    )
    assert names[:4] == ["Konstanz", "Konstanz, Schnetztor", "Meersburg", "Mangturm"]
    town, phrase = names[4].split(", ")
    assert phrase == "Mangturm"
    assert town.istitle()


def test_a_word_that_people_carry_from_place_to_place_names_none(place_names):
    centres = AT_SEA + np.outer(np.arange(3), [0.05, 0])
    stamped = ["Marlhafen"] * 3
    names = place_names(
        [*stamped, "IMG_1"], ["IMG_1"] * 40, stamped + ["Gull Rock"] * 9, centres=centres
    )
    assert "Marlhafen" not in names
    assert names[2] == "Gull Rock"


def test_an_everyday_word_yields_to_a_name_and_a_town_is_cut_off(place_names):
    names = place_names(
        ["Schiff"] * 6 + ["Mangturm"] * 4,
        ["Möwen Museum Meersburg"] * 5,
        ["IMG_1"] * 9,
        centres=[LINDAU, MEERSBURG, KONSTANZ],
    )
    assert names == ["Mangturm", "Möwen Museum", "Konstanz"]


def test_remote_places_and_those_in_a_city_are_named_by_direction(place_names):
    in_paris, in_the_desert = (48.8530, 2.3490), (22.9, 6.1)
    names = place_names(["IMG_1"] * 5, ["IMG_1"] * 5, centres=[in_paris, in_the_desert])
    assert names == ["central Paris", "east of Tamanghasset"]


@pytest.mark.parametrize("kind", ["place", "event"])
def test_no_name_has_a_word_of_one_person_alone(topic_of, kind):
    photos = located(random_photos(2, 300), in_a_row(12))
    own_word = "Zq" + pl.col("user_id").str.replace_many(list("0123456789"), list("bcdfghjklm"))
    photos = photos.with_columns(
        title=pl.when(pl.col("cluster") < 6)
        .then(pl.col("title") + " " + own_word)
        .otherwise(own_word),
        tags=own_word,
    )
    names = name_clusters(topic_of(photos), photos, kind, 12, in_a_row(12))
    assert "zq" not in " ".join(names).lower()


def test_a_taken_name_is_not_given(place_names):
    [name, _other] = place_names(["Gull Rock"] * 6, ["Tern Cove"] * 6, taken=["GULL ROCK"])
    assert name == "near Tern Cove"


def test_one_persons_thousand_photos_name_nothing(topic_of):
    crowd = table(["Gull Rock"] * 2 + ["IMG_1"] * 4, ["Tern Cove"] * 6)
    own = table(["Biscuit"] * 1000).with_columns(
        photo_id="b" + pl.col("photo_id"), user_id=pl.lit("u5")
    )
    photos = located(pl.concat([crowd, own]), in_a_row(2))
    names = name_clusters(topic_of(photos), photos, "place", 2, in_a_row(2))
    assert names == ["Gull Rock", "Tern Cove"]


def test_events_are_named_by_what_most_of_their_captions_say(topic_of):
    photos = table(
        ["The bride and groom cut the cake", "Cutting their cake", "They cut the cake"] * 3,
        ["The bride and groom walked down the aisle", "Bride walks to the aisle", "The aisle"] * 3,
        ["Soy sauce", "The groom tastes the sauce", "Sauce for the bride", "More sauce"] * 3,
        ["Bride and groom"] * 9 + ["A smile"] * 2,
        ["IMG_1"] * 3,
    )
    names = name_clusters(topic_of(photos), photos, "event", 5)
    assert names == ["cut the cake", "walked down the aisle", "sauce", "smile", "unnamed event 1"]


def test_a_single_photographers_words_count(topic_of):
    photos = table(
        ["Blue Mosque", "Blue Mosque at dusk", "A cat"], ["Galata Tower", "Galata Tower"]
    )
    photos = photos.with_columns(user_id=pl.lit("ann"))
    assert name_clusters(topic_of(photos), photos, "event", 2) == ["Blue Mosque", "Galata Tower"]


def test_pictures_without_words_are_named_by_what_they_show(scratch, tmp_path):
    photos = table(*[["IMG_1"] * 2] * 2).with_columns(
        truth=pl.lit("beach"), taken_at=pl.datetime(2020, 5, 5, 9 + 10 * pl.col("cluster"))
    )
    load(scratch, with_pictures(photos, tmp_path))
    topic = Topic(scratch, "t")
    fit(topic, "picture_words")
    names = name_clusters(topic, photos, "picture", 2)
    assert len(set(names)) == 2
    assert {name.split(", ")[0] for name in names} <= set(topic.frame("picture_words")["word"])


def test_text_clusters_that_repeat_a_place_or_say_nothing_get_no_name(topic_of):
    clusters = ["Gull Rock", "Tern Cove at dusk", "Germany", "Nice view", "Mute swans", "Rock"]
    clusters += ["Meersburg Hbf", "Germania", "Shanghai", "#meersburgschloss"]
    photos = located(table(*([title] * 6 for title in clusters)), [MEERSBURG] * 10)
    names = name_new_subjects(topic_of(photos), photos, 10, ["terncoveatdusk"], ["Gull Rock"])
    assert names[:5] == [None, None, None, None, "Mute swans"]
    assert names[6:] == [None] * 4


def test_words_place_a_photo_only_if_they_name_one_place(topic_of):
    placed = table(
        ["Gull Rock", "Butterfly"] * 3, ["Tern Cove"] * 6, ["Marlhaven"] * 6, ["Marlhaven"] * 6
    )
    placed = located(placed, in_a_row(4))
    titles = ["#gullrock", "At Tern Cove", "Gull Rock from Tern Cove", "Butterfly", "Marlhaven"]
    loose = table(titles).with_columns(photo_id="loose" + pl.col("photo_id"), cluster=-1)
    photos = pl.concat([placed, loose], how="diagonal_relaxed")
    topic = topic_of(photos)
    _names, phrases = name_found_places(topic, photos, in_a_row(4), [])
    found = mentioned_places(topic, loose["photo_id"], phrases)
    assert found.rows() == [("loosep0", 0), ("loosep1", 1)]


def test_the_quick_search_misses_no_mention(topic_of):
    written = [
        "Photo Eiffel Tower",
        "By Saint Orla's Tower",
        "Haus Seeblick",
        "#grosesmoor",
        "Moor",
    ]
    photos = table(written)
    sought = keys_of(["Eiffel Tower", "St. Orla Tower", "Seeblick", "Großes Moor"])
    phrases = pl.DataFrame({"phrase": sought, "cluster": range(4)})
    found = mentioned_places(topic_of(photos), photos["photo_id"], phrases)
    assert found.rows() == [(f"p{number}", number) for number in range(4)]


def random_photos(seed, size):
    random = np.random.default_rng(seed)
    words = np.array(["Gull", "Tern", "Rock", "Cove", "Harbour", "Lantern"])
    return pl.DataFrame(
        {
            "photo_id": [f"p{number}" for number in range(size)],
            "user_id": random.zipf(1.3, size).astype(str),
            "title": [" ".join(random.choice(words, 2)) for _ in range(size)],
            "cluster": random.integers(0, 12, size),
        }
    )


@pytest.mark.parametrize("kind", ["place", "event"])
def test_names_are_distinct_and_independent_of_row_order(topic_of, kind):
    photos = located(random_photos(0, 400), in_a_row(12))
    topic = topic_of(photos)
    names = name_clusters(topic, photos, kind, 12, in_a_row(12))
    assert len({name.lower() for name in names}) == 12
    assert names == name_clusters(topic, photos.reverse(), kind, 12, in_a_row(12))


def test_scores_equal_a_count_by_hand(topic_of, monkeypatch):
    monkeypatch.setattr("storyline.features.names.evidence.BATCH_BYTES", 500)
    photos = located(random_photos(1, 150), in_a_row(12))
    topic = topic_of(photos)
    evidence = gather(topic, photos, is_place=True)
    votes = defaultdict(lambda: defaultdict(float))
    for (cluster, _person), own in photos.group_by("cluster", "user_id"):
        for word in {word for title in own["title"] for word in title.split()}:
            votes[word.lower()][cluster] += own["title"].str.contains(rf"\b{word}\b").mean() ** 0.5
    people = dict(photos.group_by("cluster").agg(pl.col("user_id").n_unique()).rows())
    words = evidence.scores.filter(words=1)
    assert len(words) == sum(map(len, votes.values()))
    for row in words.iter_rows(named=True):
        cast, cluster = votes[row["phrase"]], row["cluster"]
        others = (sum(cast.values()) - cast[cluster]) / (sum(people.values()) - people[cluster])
        expected = cast[cluster] / people[cluster], cast[cluster] / sum(cast.values()), others
        assert (row["share"], row["focus"], row["share_elsewhere"]) == pytest.approx(
            expected, abs=1e-5
        )
