"""Search, slider, keyboard, address and basemap, as a reader uses them."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest
from PIL import Image

from storyline import StorylineError
from tests.report.topics import MARKUP

webdriver = pytest.importorskip("selenium.webdriver")

from tests.report.browser import DESKTOP, PHONE  # noqa: E402


def search(page, text):
    page.one("#find").clear()
    page.one("#find").send_keys(text)


def test_search_takes_any_case_accents_and_part_and_says_when_nothing_matches(page):
    for typed, label in [("MOWE caf", "Café Möwe"), ("政", "拙政园")]:
        search(page, typed + webdriver.Keys.ENTER)
        assert page.text("#details h3") == page.text(".label.chosen") == [label]
    search(page, "<i>nowhere")
    assert page.one("#matches").text == "Nothing matches “<i>nowhere”."


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_choice_comes_into_view_and_stays_in_the_address(report, page, size):
    page.open(report, size=size)
    page.find_element("xpath", "//*[@id='places']//a[.='lighthouse']").click()
    for part in (".dot.chosen", ".label.chosen", "#time", "#moves .other"):
        assert page.is_on_screen(part), part
    assert page.execute_script("return document.documentElement.scrollWidth") <= size[0]

    for hour in ("0:00", "6:00", "18:00"):
        tick = page.find_element("xpath", f"//*[@id='hours']/i[span='{hour}']")
        webdriver.ActionChains(page, duration=0).move_to_element(tick).click().perform()
        assert page.text("#when") == [hour.zfill(5)]
    details = page.text("#details")
    page.open(report, "#" + page.current_url.partition("#")[2], size)
    assert page.text("#details") == details
    assert "lighthouse" in details[0] and "around 18:00" in details[0]
    assert page.is_on_screen(".dot.chosen")


def test_a_click_on_the_resting_thumb_chooses_its_time(page):
    tick = page.find_element("xpath", "//*[@id='hours']/i[span='12:00']")
    webdriver.ActionChains(page, duration=0).move_to_element(tick).click().perform()
    assert page.text("#when") == ["12:00"]
    page.one("#all-day").click()
    assert page.text("#details h3") == ["The strongest flows"]


def test_dots_and_cards_take_the_keyboard(page):
    page.one("#map .dot[title^='boat:']").send_keys(webdriver.Keys.ENTER)
    assert page.text("#details h3") == ["boat"]
    assert page.switch_to.active_element.get_attribute("title").startswith("boat:")
    page.one("#as-diagram").click()
    page.one("#close").click()
    card = page.one(".card:last-of-type")
    page.execute_script("arguments[0].focus()", card)
    webdriver.ActionChains(page).send_keys(webdriver.Keys.ENTER).perform()
    assert page.text("#details h3") == [card.get_attribute("aria-label")]
    assert page.is_on_screen(".card.chosen")


def test_an_itinerary_shows_on_the_map(built, page):
    [stops] = built.sql("FROM itineraries WHERE itinerary_id = 2")["stops"]
    page.one("[data-itinerary='2']").click()
    assert page.current_url.endswith("#route=2")
    assert f"{len(stops)}. {stops[-1]}" in page.text("#map .label")
    assert page.is_on_screen("#map")


def test_a_descriptor_without_moves_says_why(page):
    assert page.text("#view option") == ["Places", "Categories, by circle"]
    page.one("#view [value=circle]").click()
    assert "nobody photographed two categories" in page.one("#around").text
    assert not page.one("#map").is_displayed()


def test_an_address_of_nonsense_opens_the_overview(report, page):
    page.open(report, "#show=__proto__&at=25:00&view=<b>&route=x")
    assert page.text("#details h3") == ["The strongest flows"]


@pytest.fixture
def tile_server():
    Image.new("RGB", (256, 256), "beige").save(tile := BytesIO(), "PNG")

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(403 if server.is_refusing else 200)
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(tile.getvalue() * (not server.is_refusing))

        def log_message(self, *_arguments):
            server.asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as server:
        server.asked, server.host = [], f"127.0.0.1:{server.server_port}"
        server.is_refusing = False
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_basemap_is_fetched_only_when_switched_on(built, browser, tile_server, cli, tmp_path):
    tiles = f"http://{tile_server.host}/streets/{{z}}/{{x}}/{{y}}.png"
    cli("report", built.path, tmp_path / "a.html", "--tiles", tiles, "--tiles-credit", MARKUP)
    browser.open(tmp_path / "a.html")
    assert f"contacts {tile_server.host}" in browser.one("#streets").text
    assert tile_server.asked == []
    browser.one("#basemap").click()
    browser.wait_for(".leaflet-tile-loaded")
    assert tile_server.asked
    assert browser.text(".leaflet-control-attribution") == [MARKUP]
    assert browser.complaints() == []
    browser.one("#basemap").click()
    assert browser.text(".leaflet-tile, .leaflet-control-attribution") == [""]

    tile_server.is_refusing = True
    browser.open(tmp_path / "a.html")
    browser.one("#basemap").click()
    browser.wait_for("#no-tiles:not([hidden])")


@pytest.mark.parametrize(
    "tiles",
    [
        "127.0.0.1/{z}/{x}/{y}",
        "http://127.0.0.1/map.png",
        "http://127.0.0.1/{z}/{x}/{y}?key={key}",
        "http://127.0.0.1; script-src */{z}/{x}/{y}",
    ],
)
def test_a_faulty_tile_address_is_refused(built, tiles, tmp_path):
    with pytest.raises(StorylineError, match="--tiles takes an address like"):
        built.report(tmp_path / "out.html", tiles=tiles)
