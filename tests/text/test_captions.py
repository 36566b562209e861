from datetime import datetime, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.errors import StorylineError
from storyline.features.text import photo_texts as captions
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from storyline.settings import Settings
from tests.events.albums import load

COLUMNS = dict.fromkeys(["title", "description", "tags"], pl.String)


def analysed(title=None, description=None, tags=None, languages=("en",)):
    photos = pl.DataFrame([(title, description, tags)], schema=COLUMNS, orient="row")
    return captions.analyse(photos, languages).row(0, named=True)


@pytest.mark.parametrize(
    ("title", "terms"),
    [
        ("Exchanging the vows", ["exchange", "vow"]),
        ("Dad's lighting the fire, isn't he?", ["dad", "light", "fire"]),
        ("A hat by the door", ["hat", "door"]),
        ("Die Kirche von Lindau", ["kirche", "lindau"]),
        ("苏州的荷花", ["苏州", "荷花"]),
        ("東京タワーの夜景", ["東京", "タワー", "夜景"]),
        ("Venice_2012_IMG_0042.jpg", ["venice"]),
        ("NYC_2019", ["nyc"]),
        ("<b>Fish</b> &amp; chips at https://example.org/menu", ["fish", "chip"]),
        ("Dinner at <Chez Paul>", ["dinner", "paul"]),
        ("Take the pan and pour", ["take", "pan", "pour"]),
        ("An der Thur SG", ["thur"]),
        ("Mercedes Benz, Santa Maria", ["mercedes", "benz", "santa", "maria"]),
        ("The men threw rice and went", ["man", "throw", "rice", "go"]),
        ("ＣＡＫＥ cake Cakes", ["cake"]),
    ],
)
def test_terms_are_content_lemmas(title, terms):
    assert analysed(title)["terms"] == terms


@pytest.mark.parametrize(
    "title",
    [
        "IMG_4021",
        "DSC01234.JPG",
        "_MG_1231-Edit",
        "P1010203",
        "20190704_101502000_iOS",
        "PA191485_DxO",
        "DOS_6086",
        "WP_20190220_09_05_02_Pro",
        "20190217-MVIMG_20190217_064851",
        "00001IMG_00001_BURST20200510150230",
        "2016-09-10_11-32-08",
        "5F3A9B2C-77D1-4E0A-9C55-0B1F2A6D8E41",
        "OLYMPUS DIGITAL CAMERA",
        "Processed with VSCO with c1 preset",
        "© 2020 Somebody. All rights reserved",
        "untitled",
        "und",
        "🎉🎉",
        " ",
    ],
)
def test_what_says_nothing_is_no_caption(title):
    assert analysed(title) == {"caption": None, "terms": [], "tag_terms": []}


def test_a_caption_is_the_title_and_the_first_sentence():
    description = "Bells at St. Mark. We waited an hour."
    assert analysed("The tower", description)["caption"] == "The tower. Bells at St. Mark."
    assert analysed("IMG_1", description)["caption"] == "Bells at St. Mark."
    assert analysed("The tower", "The tower!")["caption"] == "The tower"


@pytest.mark.parametrize(
    ("title", "caption"),
    [
        ("Dinner at <Chez Paul>", "Dinner at <Chez Paul>"),
        ("<A Walk> with <3 dogs", "<A Walk> with <3 dogs"),
        ('<a href="x" download>Dinner</a> at <I>home</I><!-- hi --><br/>', "Dinner at home"),
    ],
)
def test_only_real_html_is_stripped(title, caption):
    assert analysed(title)["caption"] == caption


def test_tags_lose_machine_tags_and_camera_makers():
    assert analysed(tags="Boats\ngeo:lat=4\nNikon\n2016\ncanal")["tag_terms"] == ["boat", "canal"]


def test_other_languages_get_lemmas_when_named():
    assert analysed("Kirchen", languages=("en", "de"))["terms"] == ["kirche"]
    with pytest.raises(StorylineError, match="choose from"):
        Settings.resolve({"languages": "klingon"})


@given(st.lists(st.none() | st.text(max_size=30), max_size=3))
def test_a_text_is_analysed_the_same_in_any_company(titles):
    photos = pl.DataFrame([(title, None, None) for title in titles], schema=COLUMNS, orient="row")
    together = captions.analyse(photos, ["en"]).rows(named=True)
    assert together == [analysed(title) for title in titles]
    assert all((row["caption"] is None) == (not row["terms"]) for row in together)


def one_day(titles, first=0, **columns):
    numbers = range(first, first + len(titles))
    return pl.DataFrame(
        {
            "photo_id": [f"p{number:03}" for number in numbers],
            "user_id": "ann",
            "taken_at": [datetime(2020, 5, 5, 9) + timedelta(minutes=number) for number in numbers],
            "title": titles,
            **columns,
        }
    )


def stored_captions(database, photos):
    load(database, photos)
    with Topic(database, "t") as topic:
        fit(topic, "photo_texts")
        return topic.frame("photo_texts").sort("photo_id")["caption"].drop_nulls().to_list()


@pytest.mark.parametrize(
    ("photos", "expected"),
    [
        (one_day([f"Our trip {number}" for number in range(11)] + ["A heron"]), ["A heron"]),
        (one_day(["Our trip"] * 6, album_id="a"), []),
        (one_day(["Tiger Hill"] * 4), ["Tiger Hill"] * 4),
        (one_day(["Tiger Hill", "A heron"] * 10), ["Tiger Hill", "A heron"] * 10),
        (one_day(["A heron"] + ["IMG_1"] * 11, description="Visit my shop"), ["A heron"]),
    ],
)
def test_a_text_stamped_on_a_whole_batch_is_no_caption(scratch, photos, expected):
    assert stored_captions(scratch, photos) == expected


def test_only_new_and_changed_text_is_analysed(scratch, monkeypatch):
    stored_captions(scratch, one_day(["A heron", "A boat", "A bridge"]))
    seen, analyse = [], captions.analyse

    def spy(photos, languages):
        seen.extend(photos["title"])
        return analyse(photos, languages)

    monkeypatch.setattr(captions, "analyse", spy)
    later = stored_captions(scratch, one_day(["A tower", "A gate"], first=2))
    assert later == ["A heron", "A boat", "A tower", "A gate"]
    assert sorted(seen) == ["A gate", "A tower"]


def test_batches_of_any_size_give_the_same_captions(scratch, monkeypatch):
    monkeypatch.setattr(captions, "BATCH_BYTES", 100)
    titles = ["A heron", "A boat", "A bridge", "A tower", "A gate", "A hat", "A swan"]
    assert stored_captions(scratch, one_day(titles)) == titles
