import gzip
import json
import re
import shutil
from base64 import b64decode

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.publishing.drawing.wording import duration, shortened, titled
from tests.report.topics import MARKUP, TOPIC, far_apart


def packed_text(path):
    packed = re.search(r'id="data" type="text/plain">(.*?)<', path.read_text(encoding="utf-8"))
    return gzip.decompress(b64decode(packed[1])).decode()


def everything_in(path):
    return path.read_text(encoding="utf-8") + packed_text(path)


def test_markup_shows_as_text(built, report, page):
    [key] = built.sql("FROM codewords WHERE label = $label", label=MARKUP)["codeword_id"]
    page.open(report, f"#show={key}")
    assert page.title.startswith(TOPIC)
    assert page.text("h1") == [TOPIC]
    assert page.text("#details h3") == [MARKUP]
    for part in (".captions li", ".card text", ".label", "#order th", "#places a", ".strip b"):
        assert any(text.startswith("<b>x</b>") for text in page.text(part)), part
    assert page.text("img[src=x], .captions b, figcaption i, h3 i") == []


def test_every_part_is_there(built, page):
    ordered = built.sql("FROM events WHERE has_order ORDER BY usual_position")["name"]
    assert len(ordered) > 5
    assert page.text("ol.events h3") == [f"{n}{name}" for n, name in enumerate(ordered, 1)]
    assert page.text("#order .before")
    assert len(page.text(".strip")) == 6
    assert page.text(".picks figure img")
    [score] = built.sql("FROM evaluations WHERE method = 'storyline' AND metric = 'accuracy'")[
        "value"
    ]
    assert f"{score:.3f}" in page.text(".scores .ours")[0]
    assert "Pictures that could not be read: 1." in page.text(".facts li")
    assert page.text("main .notice") == []


def test_every_picture_is_credited(page):
    credits = page.text("figure:has(img) figcaption")
    assert len(credits) == len(page.text("img")) > 20
    assert all(re.fullmatch(r"u0-\d+<i>\nCC BY 2\.0", credit) for credit in credits)
    page.one("#as-diagram").click()
    assert len(page.text(".card image[href^=data]")) == len(page.text(".card")) > 5
    assert re.search(r"u0-\d+<i> \(CC BY 2\.0\)", page.text("#credits")[0])


def test_no_local_path_is_written(report):
    html = everything_in(report)
    assert not re.search(r"secret-folder|photos\.csv|broken\.jpg|beach\.jpg", html)


def test_stale_results_and_private_photos_are_announced(built, database, cli, tmp_path):
    shutil.copy(built.path, database.path)
    more = generate(20, seed=1).photos.with_columns(privacy=pl.lit("private"))
    database.load(more, topic=TOPIC, include_private=True)
    database.close()
    assert "not up to date" in cli("report", database.path, tmp_path / "out.html").err
    html = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert 'id="stale"' in html
    assert 'id="private">20 of' in html


def test_only_an_untouched_report_is_overwritten(built, report, tmp_path):
    first = report.read_bytes()
    assert built.report(report).read_bytes() == first
    (path := tmp_path / "out.html").write_bytes(first.replace(b"What differs", b"My own heading"))
    (folder := tmp_path / "folder.html").mkdir()
    for taken in (path, folder):
        with pytest.raises(StorylineError, match=r"not written by|is a folder"):
            built.report(taken)
    assert b"My own heading" in path.read_bytes()


def test_a_failed_report_leaves_the_earlier_one(built, report, monkeypatch):
    def full_disk(*_arguments):
        raise OSError("No space left on device")

    before = report.read_bytes()
    monkeypatch.setattr("storyline.api.reporting.page", full_disk)
    with pytest.raises(OSError, match="No space"):
        built.report(report)
    assert report.read_bytes() == before
    assert list(report.parent.glob("*partial")) == []


@pytest.mark.parametrize("name", ["out.png", "out.pdf", "out"])
def test_another_suffix_is_refused(built, cli, tmp_path, name):
    assert "must end in .html" in cli("report", built.path, tmp_path / name, fails=True).err
    assert list(tmp_path.iterdir()) == []


def test_a_shared_report_shows_nobody_and_no_small_group(built, browser, cli, tmp_path):
    path = tmp_path / "out.html"
    cli("report", built.path, path, "--pseudonymize")
    assert not re.search(r"[upa]0-\d|image/jpeg;base64", everything_in(path))

    cli("report", built.path, path, "--pseudonymize", "--min-users", 25)
    data = json.loads(packed_text(path))
    counts = [users for flows in data["flows"].values() for users in flows["users"]]
    counts += [node["users"] for view in data["views"] for node in view["nodes"]]
    assert min(filter(None, counts)) >= 25
    kept = built.sql("FROM storyline_summary WHERE users >= 25")
    assert 0 < len(data["flows"]["all"]["users"]) == len(kept)
    assert data["spots"] == []
    browser.open(path, f"#show={kept['source_id'][0]}&at=14:00")
    assert browser.text("#moves .other")
    assert not re.search("null|NaN|None|undefined", browser.one("main").text)
    assert browser.complaints() == []


@pytest.fixture(scope="module")
def sprawling(built, tmp_path_factory):
    """A topic of thousands of places on two continents, without an order, and its cramped page."""
    folder = tmp_path_factory.mktemp("sprawling")
    with connect(folder / "test.duckdb") as database, pytest.MonkeyPatch.context() as patch:
        far_apart(built, database)
        database.sql("DELETE FROM _internal.ordered_events", write=True)
        database.sql(
            "INSERT INTO _internal.codeword_profiles SELECT profiles.* REPLACE ("
            "1000 + n AS codeword_id, 'spot ' || n AS label, 1 AS users, NULL AS lat, NULL AS lon) "
            "FROM _internal.codeword_profiles AS profiles, range(5000) AS more (n) "
            "WHERE label = 'beach'",
            write=True,
        )
        patch.setattr("storyline.publishing.drawing.story.PICTURE_BYTES", 50_000)
        patch.setattr("storyline.publishing.report.contents.MOST_TIMED_FLOWS", 8)
        path = database.report(folder / "out.html")
        patch.undo()
        yield database, path


def test_themes_are_listed_by_people_without_numbers(sprawling, browser):
    database, path = sprawling
    browser.open(path)
    themes = database.sql(
        "FROM events WHERE NOT is_misc AND photo_count > 0 ORDER BY users DESC, event_id"
    )
    assert browser.text(".themes h3") == themes["name"].to_list()
    assert "Nothing here comes in a usual order" in browser.text("#events")[0]
    assert browser.text("#order, ol.events") == []


def test_a_wide_map_has_shores_and_one_label_for_places_on_one_dot(sprawling, browser):
    browser.open(sprawling[1])
    assert browser.text(".leaflet-control-attribution") == ["Shores: GSHHG"]
    assert len(labels := browser.text("#map .label")) == 2
    assert [label for label in labels if re.search(r" and \d+ more$", label)]
    browser.one("#find").send_keys("boat\n")
    assert browser.text(".label.chosen") == ["boat"]
    assert browser.complaints() == []


def test_the_page_keeps_to_its_budgets_and_says_what_it_lacks(sprawling, browser):
    data = json.loads(packed_text(sprawling[1]))
    assert 40_000 < sum(len(photo["picture"] or "") for photo in data["photos"].values()) < 51_000
    sources = data["flows"]["all"]["source_id"]
    timed = set(data["flows"]["840"]["source_id"])
    assert 0 < sum(source in timed for source in sources) <= 8
    browser.open(sprawling[1], f"#show={min(set(sources) - timed)}&at=14:00")
    assert "times of day only at the busier places" in browser.one("#details").text
    browser.one("#all-day").click()
    assert browser.text("#moves .other")


def test_each_of_thousands_of_codewords_is_found(sprawling, browser):
    browser.open(sprawling[1], "#as=diagram")
    assert 5 < len(browser.text(".card")) < 20
    browser.one("#find").send_keys("SPOT 4999\n")
    assert browser.text("#details h3") == ["spot 4999"]
    assert browser.is_on_screen("#around .chosen")
    assert browser.complaints() == []


@pytest.mark.parametrize(
    "columns",
    [
        {"taken_at": ["2020-01-01 10:00:00"], "lat": [1.0], "lon": [2.0]},
        {"taken_at": ["unknown"] * 3, "title": ["🎉", "狮子林", None]},
    ],
)
def test_a_topic_with_next_to_nothing_says_so(columns, database, browser, tmp_path):
    photos = pl.DataFrame(columns).with_row_index("photo_id", 1).with_columns(user_id=pl.lit("ann"))
    database.load(photos, topic="bare")
    with pytest.raises(StorylineError, match="not built yet"):
        database.report(tmp_path / "out.html")
    database.build()
    browser.open(database.report(tmp_path / "out.html"))
    assert re.search(
        "There are no flows|No places, subjects or looks", browser.one("#summary").text
    )
    assert browser.complaints() == []


@given(
    st.lists(st.text("abcé", min_size=1, max_size=8), min_size=1, max_size=9), st.integers(8, 40)
)
def test_text_is_cut_at_a_word(words, width):
    text = " ".join(words)
    cut = shortened(text, width)
    kept = cut.removesuffix("…").split()
    assert kept and kept == words[: len(kept)]
    assert len(cut) <= width + 1
    assert cut.endswith("…") == (len(text) > width)


def test_wide_scripts_and_durations_read_well():
    assert shortened("拙政园" * 5, 12) == "拙政园拙政园…"
    assert [duration(minutes) for minutes in (0.2, 59.7, 130)] == ["0 min", "1 h", "2 h 10 min"]


def test_only_a_file_s_name_is_made_a_heading():
    assert titled("lake-constance") == "Lake Constance"
    assert all(titled(name) == name for name in ("a day out", "NYC-trips", "2019-06", "苏州"))
