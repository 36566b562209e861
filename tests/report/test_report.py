import json
import re
import shutil

import polars as pl
import pytest

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from storyline.demo.stories import invented_story

MARKUP = '<b>x</b></script><img src=x onerror="document.title=1">{{7*7}}&amp;'
TOPIC = f"sea/side {MARKUP}"
LINES = "return graph.layout.shapes.filter((s) => s.type == 'path').map((s) => s.line.width)"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The demo's story, with markup wherever users' text can be, and a broken picture."""
    folder = tmp_path_factory.mktemp("secret-folder")
    photos = generate(1500).photos
    for activity in photos["activity"].unique():
        (folder / f"{activity}.jpg").write_bytes(draw(activity, 0))
    (folder / "broken.jpg").write_text("no picture")
    photos = photos.with_columns(
        image_path=pl.when(pl.int_range(pl.len()) > 0)
        .then(pl.format("{}.jpg", "activity"))
        .otherwise(pl.lit("broken.jpg")),
        activity=pl.col("activity").replace({"station": MARKUP}),
        user_id=pl.format("{}<i>", "user_id"),
        album_id=pl.format("{}<i>", "album_id"),
        license=pl.lit("CC BY 2.0"),
    )
    photos.write_csv(folder / "photos.csv", datetime_format="%F %T")
    with connect(folder / "test.duckdb") as database:
        database.load(folder / "photos.csv", topic=TOPIC, codeword="activity")
        database.build()
        database.evaluate("moves", folds=2)
        # Analysis strips the tags from captions; the page must not rely on that.
        for change in ("prototypical_captions SET caption", "event_centres SET name"):
            database.sql(f"UPDATE _internal.{change} = $text || event_id", write=True, text=MARKUP)
        database.report(folder / "report.html")
        yield database


@pytest.fixture
def page(built, browser):
    browser.open(built.path.with_name("report.html"))
    yield browser
    assert browser.complaints() == []
    assert browser.requests() == [built.path.with_name("report.html").as_uri()]


def start_from(page, label):
    page.find_element("id", "find").clear()
    page.find_element("id", "find").send_keys(label)


def moves_shown(page):
    chances = page.text("#details td:nth-child(3)")
    return dict(zip(page.text("#details th"), chances, strict=True))


def test_the_slider_changes_the_graph_as_the_database_says(built, page):
    start_from(page, "beach")
    drawn = []
    for minute in (600, 1200):
        script = "time.value = arguments[0]; time.dispatchEvent(new Event('input'))"
        page.execute_script(script, minute // 30)
        expected = built.sql(
            "SELECT target, round(100 * move_probability)::INT || '%' FROM storyline_edges "
            "WHERE source = 'beach' AND minute = $minute AND move_probability >= 0.005",
            minute=minute,
        )
        assert moves_shown(page) == dict(expected.rows())
        assert page.text("#when") == [f"{minute // 60}:00"]
        drawn.append(page.execute_script(LINES))
    assert "bonfire" in moves_shown(page)
    assert drawn[0] != drawn[1]


def test_markup_shows_as_text(page):
    assert page.title.startswith(TOPIC)
    assert page.text("h1") == [TOPIC]
    assert page.text("#details h3") == [MARKUP]
    assert any(caption.startswith(MARKUP) for caption in page.text(".captions li"))
    assert any(label.startswith("<b>x</b>") for label in page.text("#graph .annotation-text"))
    assert any(label.startswith("<b>x</b>") for label in page.text("#map .annotation-text"))
    assert any(label.startswith("<b>x</b>") for label in page.text("#order .ytick"))
    assert page.text("img[src=x], .captions b, figcaption i, h3 i") == []


def test_a_click_on_a_card_chooses_it(page):
    from selenium.webdriver import ActionChains

    label = page.find_elements("css selector", "#graph .annotation-text")[2]
    name = label.text
    ActionChains(page).move_to_element(label).pause(0.2).click().perform()
    assert page.text("#details h3") == [name]


def test_every_part_is_there(built, page):
    events = built.sql(
        "SELECT name FROM events WHERE NOT is_misc AND photo_count > 0 ORDER BY usual_position"
    )
    assert page.text(".events h3") == [f"{n}{name}" for n, name in enumerate(events["name"], 1)]
    assert len(page.text("#graph image")) == len(built.sql("FROM codewords"))
    assert len(page.text("#order .heatmaplayer image")) == 1
    assert len(page.text(".strip")) == 6
    assert page.text(".summary figure img")
    [score] = built.sql("FROM evaluations WHERE method = 'storyline' AND metric = 'accuracy'")[
        "value"
    ]
    assert f"{score:.3f}" in page.text(".scores .ours")[0]
    assert "Pictures that could not be read: 1." in page.text(".facts li")
    assert page.text(".notice") == []


def test_every_picture_is_credited(page):
    credits = page.text("figure:has(img) figcaption")
    assert len(credits) == len(page.text("img")) > 20
    assert all(re.fullmatch(r"u0-\d+<i>\nCC BY 2\.0", credit) for credit in credits)
    assert page.text("#graph-credits")[0].count(" by u0-") == len(page.text("#graph image"))


def test_no_local_path_is_written(built):
    html = built.path.with_name("report.html").read_text(encoding="utf-8")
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


def test_only_an_untouched_report_is_overwritten(built, tmp_path):
    path = built.report(tmp_path / "out.html")
    first = path.read_bytes()
    assert built.report(path).read_bytes() == first
    path.write_bytes(first.replace(b"What comes next", b"My own heading"))
    for taken in (path, built.path, tmp_path):
        with pytest.raises(StorylineError, match=r"not written by|is a folder"):
            built.report(taken)
    assert b"My own heading" in path.read_bytes()


def test_a_failed_write_leaves_the_earlier_report(built, tmp_path, monkeypatch):
    def full_disk(*_paths):
        raise OSError("No space left on device")

    path = built.report(tmp_path / "out.html")
    before = path.read_bytes()
    monkeypatch.setattr("storyline.publishing.exporting.receipts._complete_file", full_disk)
    with pytest.raises(OSError, match="No space"):
        built.report(path)
    assert path.read_bytes() == before
    assert list(tmp_path.glob("*partial")) == []


def test_pictures_keep_to_their_budget(built, browser, tmp_path, monkeypatch):
    monkeypatch.setattr("storyline.publishing.report.contents.PICTURE_BYTES", 50_000)
    browser.open(built.report(tmp_path / "out.html"))
    photos = json.loads(browser.text("#photos")[0]).values()
    assert 40_000 < sum(len(photo["picture"] or "") for photo in photos) < 51_000
    assert browser.complaints() == []


def test_a_large_topic_shows_a_few_codewords_and_finds_the_rest(database, browser, tmp_path):
    photos = generate(8000, story=invented_story(300)).photos.drop("title")
    database.load(photos, topic="large", codeword="activity")
    database.build()
    browser.open(database.report(tmp_path / "out.html"))
    shown = browser.text("#graph .annotation-text")
    assert 5 < len(shown) < 20
    other = min(set(database.sql("FROM storyline_summary")["source"]) - set(shown))
    start_from(browser, other)
    assert browser.text("#graph .annotation-text")[0] == other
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
    assert any("no storyline graph" in fact for fact in browser.text(".facts li"))
    assert browser.complaints() == []


def test_each_descriptor_can_be_shown_also_one_without_moves(database, browser, tmp_path):
    photos = generate(400).photos.with_columns(circle=pl.col("user_id").str.tail(1))
    database.load(photos.drop("title"), topic="seaside", codeword="circle")
    database.build(settings={"descriptors": "circle,position"})
    browser.open(database.report(tmp_path / "out.html"))
    assert browser.text("#descriptor option") == ["By circle", "By position"]
    assert browser.execute_script(LINES)
    browser.execute_script("descriptor.value = 'circle'; descriptor.onchange()")
    assert not browser.execute_script(LINES)
    assert browser.text("#details h3")[0].isdigit()
    assert browser.complaints() == []
