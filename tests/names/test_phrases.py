import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.features.names.gazetteer import Town
from storyline.features.names.keys import keys_of
from storyline.features.names.phrases import phrases_in
from storyline.features.names.register import Register
from storyline.features.names.spelling import as_name

COLUMNS = dict.fromkeys(["title", "description", "tags"], pl.String)


def phrases(title=None, tags=None, as_lemmas=False):
    photos = pl.DataFrame([(title, None, tags)], schema=COLUMNS, orient="row")
    return phrases_in(photos.with_row_index("photo_id"), "photo_id", as_lemmas=as_lemmas)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Le Pont de Normandie", {"Pont", "Normandie", "Pont de Normandie"}),
        ("Lindau, Hafen (2019)", {"Lindau", "Hafen"}),
        ("St. Gallen SG", {"St. Gallen"}),
        ("Mainau_IMG_0042.jpg", {"Mainau"}),
        ("Camera Obscura", {"Obscura", "Camera Obscura"}),
        ("Don't! C'est Saint-Malo", {"Saint", "Saint-Malo"}),
        ("Amazing Senso-ji", {"Senso", "Senso-ji"}),
        ("Orla's Tower", {"Tower", "Orla's Tower"}),
        ("哲学の道", {"哲学", "哲学の道"}),
        ("東京タワー", {"東京", "タワー", "東京タワー"}),
    ],
)
def test_phrases_are_runs_of_words_as_written(title, expected):
    assert set(phrases(title)["spelling"]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "von der",
        "Blick Von Der, View From Der",
        "avec dans della sobre для için",
        "DSC01234.JPG",
        "20190704_101502000_iOS",
        "Canon EOS",
        "canoneos\nnikond90\ninstagramapp\nuploaded:by=instagram\nblackandwhite",
        "creativecommons\nCC BY-SA",
        "Freitag, 11. Januar 2019",
        "2019年5月",
    ],
)
def test_junk_is_no_phrase(text):
    assert phrases(text, text).is_empty()


def test_spellings_share_a_key():
    assert len(set(keys_of(["Großer Garten", "grosergarten", "GROSSER-GARTEN"]))) == 1
    assert len(set(keys_of(["Münster", "muenster", "Munster"]))) == 1
    cutting, cut = (phrases(text, as_lemmas=True) for text in ("Cutting a cake", "cut the cake"))
    assert set(cutting["phrase"]) == set(cut["phrase"])


@pytest.mark.parametrize(
    ("tag", "country", "name"),
    [
        ("marketsquare", "GB", "Market Square"),
        ("pont de l'alma", "FR", "Pont de L'Alma"),
        ("altestrase", "DE", "Alte Straße"),
        ("rotesrathaus", "DE", "Rotes Rathaus"),
        ("gerbergasse", "DE", "Gerbergasse"),
        ("themarblefountain", "GB", "Marble Fountain"),
        ("kwixotl", "GB", "Kwixotl"),
        ("OLD HARBOUR", "GB", "Old Harbour"),
        ("MoMA", "US", "MoMA"),
    ],
)
def test_a_tag_that_no_title_spells_looks_like_a_name(tag, country, name):
    assert as_name(tag, [Town("Any", ("any", "any"), ("", ""), 1, country, 0, 0, 0)]) == name


def test_names_differ_in_more_than_case_and_accents():
    names = Register(["Café Ø"])
    assert names.give(0, "cafe o", "Pier")
    assert not names.give(1, "PIER")
    assert names[0] == "Pier"


@given(st.none() | st.text(max_size=40), st.booleans())
def test_any_text_gives_phrases_without_numbers(text, as_lemmas):
    found = phrases(text, text, as_lemmas)
    assert not found["spelling"].str.contains(r"\d|^\s|\s$").any()
    assert (found["phrase"] != "").all()
