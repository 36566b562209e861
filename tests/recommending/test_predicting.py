import csv
import io
from datetime import datetime, timedelta
from random import Random

import polars as pl
import pytest

from storyline.demo.pictures import draw
from storyline.errors import StorylineError
from tests.recommending.walks import built, walks


def outing(text, **timing):
    return walks(f"me: {text}", **{"minutes_apart": 45} | timing).rename({"place": "activity"})


def test_a_gap_gets_different_codewords_and_real_photos_of_them(seaside):
    found = seaside.predict(outing("station harbour . . lighthouse ."), top=3)
    assert found.columns[:5] == [
        "photo_id",
        "rank",
        "codeword",
        "probability",
        "suggested_photo_id",
    ]
    assert found["rank"].to_list() == [1, 2, 3] * 3
    assert found["suggested_photo_id"].is_unique().all()
    for gap in found.partition_by("photo_id"):
        assert gap["codeword"].is_unique().all()
        assert gap["probability"].is_sorted(descending=True)
    shown = dict(seaside.sql("SELECT photo_id, label FROM photo_codewords").rows())
    assert [shown[photo] for photo in found["suggested_photo_id"]] == found["codeword"].to_list()


def test_a_missing_photo_depends_on_what_follows_it(seaside):
    assert seaside.predict(outing("harbour . lighthouse"))["codeword"].item() == "boat"
    assert seaside.predict(outing("harbour . picnic"))["codeword"].item() == "market"


def test_the_next_photo_depends_on_the_gap_and_the_hour(seaside):
    def after_beach(**timing):
        return seaside.predict(outing("beach .", **timing))["codeword"].item()

    assert after_beach(minutes_apart=1) == "beach"
    assert after_beach(hour=12) in ("surfing", "cafe")
    assert after_beach(hour=19) == "bonfire"


def test_all_codewords_together_have_probability_one(seaside):
    found = seaside.predict(outing(". station . ."), top=1000)
    totals = found.group_by("photo_id").agg(pl.col("probability").sum())["probability"]
    assert totals.to_list() == pytest.approx([1, 1, 1])


def test_a_route_visits_nothing_twice(seaside):
    route = seaside.predict(outing("station . . lighthouse", minutes_apart=1), revisits=False)
    assert route["codeword"].to_list() == ["harbour", "boat"]
    with pytest.raises(StorylineError, match="30 gaps"):
        seaside.predict(outing("station" + " ." * 30, minutes_apart=1), revisits=False)


def test_calls_leave_nothing_behind(seaside):
    first = seaside.predict(outing("station ."))
    seaside.predict(outing("cliffs cliffs . beach ."))
    with pytest.raises((StorylineError, OSError)):
        seaside.predict(seaside.path.with_name("missing.csv"))
    assert seaside.predict(outing("station .")).equals(first)
    assert seaside.sql("FROM photos WHERE user_id = 'me'").is_empty()


def test_an_unknown_category_is_no_gap(seaside, caplog):
    assert seaside.predict(outing("station moon ."))["photo_id"].to_list() == ["me-0-2"]
    assert "match none" in caplog.text


def test_a_stored_album_gets_next_photos_from_others(seaside):
    album = seaside.sql("SELECT mode(album_id) FROM album_photos").item()
    found = seaside.predict(album=album, next_photos=3)
    own = seaside.sql("SELECT photo_id FROM album_photos WHERE album_id = $album", album=album)
    assert [photo_id[-2:] for photo_id in found["photo_id"]] == ["+1", "+2", "+3"]
    assert set(found["suggested_photo_id"]).isdisjoint(own["photo_id"])


def test_friend_circles_get_different_predictions(seaside):
    def chance_of_harbour(**audience):
        found = seaside.predict(outing("station ."), top=20, **audience)
        return found.filter(codeword="harbour")["probability"].item()

    low, high = sorted(chance_of_harbour(for_user=f"u0-0000{circle}") for circle in (0, 1))
    assert low + 0.05 < chance_of_harbour() < high - 0.05


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either a SOURCE"),
        ({"album": "nothing"}, "no album"),
        ({"source": outing("station ."), "top": 0}, "--top"),
        ({"source": outing("station ."), "next_photos": 10**9}, "--next"),
        ({"source": outing("station ."), "descriptor": "smell"}, "no descriptor"),
    ],
)
def test_mistakes_are_named(seaside, arguments, message):
    with pytest.raises(StorylineError, match=message):
        seaside.predict(**arguments)


def test_the_command_prints_rows(built_seaside, cli, tmp_path):
    outing("station harbour .").write_csv(tmp_path / "gaps.csv")
    printed = cli("predict", built_seaside, tmp_path / "gaps.csv", "--top", 2, "--format", "csv")
    assert [row["rank"] for row in csv.DictReader(io.StringIO(printed.out))] == ["1", "2"]


def test_a_build_is_seen_by_the_next_prediction(database):
    built(database, walks(*(f"u{user}: gate hall" for user in range(3))))
    assert database.predict(walks("me: gate ."))["codeword"].item() == "hall"
    built(database, walks(*(f"v{user}: gate pond" for user in range(9))))
    assert database.predict(walks("me: gate ."))["codeword"].item() == "pond"


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(
    "photos",
    [walks("u: gate"), walks("u: gate hall", "v: gate hall", minutes_apart=0)],
    ids=["one photo", "equal times"],
)
def test_a_topic_without_moves_still_answers(database, photos, preset):
    found = built(database, photos, preset=preset).predict(walks("me: gate . . gate"))
    assert found["codeword"].is_in(["gate", "hall"]).all()
    assert found["probability"].is_between(0.3, 1 + 1e-9).all()


def test_pictures_and_captions_are_encoded_with_the_topics_model(database, tmp_path):
    def write(name, photos):
        for scene in photos["place"].drop_nulls().unique():
            (tmp_path / f"{scene}.jpg").write_bytes(draw(scene, 0))
        photos.with_columns(
            image_path=pl.col("place") + ".jpg", title=pl.format("At the {}", "place")
        ).write_csv(tmp_path / name)
        return tmp_path / name

    routes = ["station harbour boat", "market picnic cliffs"]
    known = walks(*(f"u{user}: {routes[user % 2]}" for user in range(40)))
    database.load(write("known.csv", known))
    database.build()
    places = dict(known.select("photo_id", "place").rows())
    for descriptor in ("text", "tiny"):
        found = database.predict(write("gaps.csv", walks("me: market . .")), descriptor=descriptor)
        assert [places[photo] for photo in found["suggested_photo_id"]] == ["picnic", "cliffs"]


def test_a_source_without_the_codeword_column_is_not_taken_for_gaps(seaside):
    with pytest.raises(StorylineError, match=r"codeword column 'activity'.*location"):
        seaside.predict(outing("harbour . lighthouse").rename({"activity": "location"}))


def test_gaps_that_share_an_id_are_not_merged_silently(seaside, caplog):
    seaside.predict(outing("harbour . boat .").with_columns(photo_id=pl.Series(list("a?b?"))))
    assert "several rows, which count as one: 1" in caplog.text


def test_a_private_stream_is_read_on_request(seaside):
    private = outing("harbour . lighthouse").with_columns(privacy=pl.lit("private"))
    with pytest.raises(StorylineError, match="--include-private"):
        seaside.predict(private)
    assert seaside.predict(private, include_private=True)["codeword"].item() == "boat"


@pytest.mark.parametrize("seed", range(3))
def test_looking_categories_up_gives_what_the_build_s_own_steps_give(seaside, caplog, seed):
    random = Random(seed)
    values = ["beach", " Harbour", "CAFE", "market", "unheard of", "", None]
    rows = [
        (f"p{number}", random.choice("uv"), taken_at, random.choice(values))
        for number in range(30)
        for minutes in [random.choice([1, 60, 700]) * random.randrange(6)]
        for taken_at in [datetime(2021, 5, 5, 9) + timedelta(minutes=minutes) if number else None]
    ]
    plain = pl.DataFrame(rows, ["photo_id", "user_id", "taken_at", "activity"], orient="row")
    # A column about privacy sends the rows the long way.
    sources, answers = [plain, plain.with_columns(privacy=pl.lit("public"))], []
    for source in sources:
        caplog.clear()
        predicted = seaside.predict(source, top=2, next_photos=1)
        answers.append((predicted.rows(), [m for m in caplog.messages if "frame" not in m]))
    assert answers[0][0]
    assert answers[0] == answers[1]
