import math
from collections import Counter
from datetime import time

import pytest

from storyline import connect
from storyline.demo.generator import generate


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with connect(tmp_path_factory.mktemp("decoding") / "two.duckdb") as database:
        photos = generate(200, users=6).photos
        database.load(photos, topic="soft")
        database.load(photos.head(100), topic="given", codeword="activity")
        database.build()
        yield database


def brute_force(database, topic, label, at_time):
    coded = database.sql("FROM photo_codewords JOIN photos USING (photo_id)")
    fits = []
    for photo in coded.filter(topic=topic, label=label, rank=1).iter_rows(named=True):
        clock = photo["taken_at"]
        hours = abs(clock.hour + clock.minute / 60 + clock.second / 3600 - at_time.hour)
        closeness = math.exp(-(min(hours, 24 - hours) ** 2) / 2)
        fits.append((-min(1, photo["weight"]) * closeness, photo["photo_id"], photo["user_id"]))
    turns, scores = Counter(), []
    for fit, photo_id, user in sorted(fits):
        turns[user] += 1
        scores.append((fit / turns[user], photo_id))
    return [photo_id for _score, photo_id in sorted(scores)[:10]]


@pytest.mark.parametrize("topic", ["soft", "given"])
@pytest.mark.parametrize("hour", [1, 13])
def test_decoding_matches_brute_force(built, topic, hour):
    found = built.sql(
        f"""SELECT label, best.photo_id FROM codewords,
            representative_photos(topic, label, TIME '{hour}:00') AS best
        WHERE topic = '{topic}' AND photo_count > 0 ORDER BY label, best.rank"""
    )
    assert found["label"].n_unique() > 3
    for (label,), photos in found.group_by("label"):
        assert photos["photo_id"].to_list() == brute_force(built, topic, label, time(hour))


def test_the_number_of_photos_can_be_chosen(built):
    found = built.sql("FROM representative_photos('given', 'station', '09:30', photo_limit := 2)")
    assert found["rank"].to_list() == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"), [("'givn', 'station'", "given"), ("'given', 'staton'", "station")]
)
def test_unknown_names_are_errors(built, arguments, message):
    with pytest.raises(Exception, match=f"Try.*{message}"):
        built.sql(f"FROM representative_photos({arguments}, TIME '12:00')")
