"""What the page shows is what SQL answers."""

from collections import defaultdict
from itertools import combinations

import pytest

from storyline import connect

EVERY_TABLE = """
const tables = {}, slider = document.getElementById("time");
const cells = (row) => [row.querySelector("a")?.title ?? "Other",
  ...[...row.cells].slice(1).map((cell) => cell.textContent)];
for (const id of arguments[0]) {
  location.replace(`#show=${id}&as=diagram`);
  dispatchEvent(new Event("hashchange"));
  for (let stop = 0; stop <= slider.max; stop++) {
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    tables[`${id} ${document.getElementById("when").value}`] = {
      rows: [...document.querySelectorAll("#moves tr")].slice(1).map(cells),
      basis: document.getElementById("basis")?.textContent,
    };
  }
}
return tables;
"""
WHAT_FOLLOWS = """
SELECT codeword_id, strftime(moment, '%H:%M') AS clock, follows.*
FROM codewords,
    range(TIMESTAMP '2020-01-01', TIMESTAMP '2020-01-02', INTERVAL 30 MINUTE) AS stops (moment),
    what_follows(codewords.topic, codewords.label, moment::TIME) AS follows
ORDER BY rank
"""


@pytest.fixture(scope="module")
def edinburgh(real_data, tmp_path_factory):
    with connect(tmp_path_factory.mktemp("edinburgh") / "test.duckdb") as database:
        database.load(real_data / "places/edinburgh.csv", codeword="place")
        database.build()
        database.report(database.path.with_name("report.html"))
        yield database


@pytest.fixture(params=["built", "edinburgh"])
def topic(request, report):
    return request.getfixturevalue(request.param)


def per_cent(share):
    return int(100 * share + 0.5)


def test_every_place_at_every_stop_shows_what_follows(topic, browser):
    browser.open(topic.path.with_name("report.html"))
    ids = topic.sql("FROM codewords")["codeword_id"].to_list()
    browser.set_script_timeout(300)
    shown = browser.execute_script(EVERY_TABLE, ids)
    answers = defaultdict(list)
    for move in topic.sql(WHAT_FOLLOWS).to_dicts():
        answers[f"{move['codeword_id']} {move['clock']}"].append(move)

    assert len(shown) == 48 * len(ids)
    assert answers.keys() == {key for key, table in shown.items() if table["rows"]}
    assert {moves[0]["basis"] for moves in answers.values()} == {"all day", "time of day"}
    for key, moves in answers.items():
        rows = [
            [
                move["target"],
                f"{per_cent(move['move_probability']) or '<1'}%",
                f"{per_cent(move['low'])}–{per_cent(move['high'])}%",
                f"{move['users']:,}",
            ]
            for move in moves
        ]
        other = ["Other", f"{per_cent(moves[0]['other_probability'])}%", "", ""]
        assert shown[key]["rows"] == [*rows, other], key
        assert shown[key]["basis"].startswith(f"{moves[0]['source_users']:,} pe"), key
        assert ("whole day" in shown[key]["basis"]) == (moves[0]["basis"] == "all day"), key
    assert browser.complaints() == []


def test_the_map_names_the_busiest_places_and_stresses_the_strongest_flows(topic, browser):
    path = topic.path.with_name("report.html")
    browser.open(path)
    busiest = topic.sql(
        "FROM codewords WHERE lat IS NOT NULL ORDER BY users DESC, photo_count DESC LIMIT 10"
    )
    labels = browser.text("#map .label")
    for label in busiest["label"]:
        assert label in labels or any(label.startswith(cut[:-1]) for cut in labels if "…" in cut)
    [area], [details] = browser.boxes("#map"), browser.boxes("#details")
    boxes = browser.boxes("#map .label")
    assert all(overlap(box, area) and not overlap(box, details) for box in boxes)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))

    assert all(map(browser.is_on_screen, ["#map", "#legend", ".leaflet-control-scale"]))

    arrows = browser.each("#map .flow", "[Number(e.getAttribute('stroke-width')), e.ariaLabel]")
    widest = sorted(arrows, reverse=True)[:3]
    strongest = topic.sql("FROM storyline_summary ORDER BY users DESC LIMIT 3").to_dicts()
    for (width, name), flow in zip(widest, strongest, strict=True):
        assert name.endswith(f": {flow['users']} people")
        assert width / widest[0][0] == pytest.approx(flow["users"] / strongest[0]["users"])
    assert f"→ {strongest[0]['target']}:" in widest[0][1]
    assert browser.complaints() == []
    assert browser.requests() == [path.as_uri()]


def overlap(one, other):
    sides = [("left", "right"), ("top", "bottom")]
    return all(one[start] < other[end] and other[start] < one[end] for start, end in sides)


def test_the_sentences_and_tables_need_no_javascript(built, report, browser):
    browser.open(report, scripts=False)
    flow = built.sql("FROM storyline_summary ORDER BY users DESC").row(0, named=True)
    route = built.sql("FROM itineraries WHERE itinerary_id = 1").row(0, named=True)
    summary = " ".join(browser.one("#summary").text.split())
    assert f"{len(built.sql('FROM topic_users'))} people took 1,500 photos" in summary
    assert f"to {flow['target']}: {flow['users']} people" in summary
    assert f"{route['stops'][-1]}, followed by {route['users']} people" in summary
    assert "codeword" not in browser.one("main").text.lower()

    assert browser.one("#flows td").text == str(flow["users"])
    assert len(browser.text(".routes > li:first-child a")) == len(route["stops"])
    beach = built.sql("FROM codeword_stats WHERE label = 'beach'").row(0, named=True)
    cells = browser.text(f"#places tr:has([data-node='{beach['codeword_id']}']) td")
    assert cells[3:7] == [
        *(str(beach[name]) for name in ("visits", "starts", "ends")),
        f"{beach['busiest_hour']:02}:00",
    ]
    assert not browser.one("#explorer").is_displayed()


def test_the_sample_albums_show_what_summarize_chooses(built, page):
    album = page.text("#albums article h3")[0]
    [album_id] = built.sql("FROM albums WHERE coalesce(title, album_id) = $a", a=album)["album_id"]
    shown = page.each("#albums article:first-of-type [data-photo]", "e.dataset.photo")
    assert shown == built.summarize(album=album_id)["photo_id"].to_list()


def test_the_comparisons_flag_what_sql_flags(built, page):
    flagged = built.sql(
        "SELECT group_name, share, p_value FROM (FROM topics, compare_moves(topic, 'part of day') "
        "UNION ALL BY NAME FROM topics, compare_visits(topic, 'part of day')) "
        "WHERE is_different ORDER BY share < rest_share, p_value"
    )
    [text] = [text for text in page.text("#differences details") if "part of the day" in text]
    assert f"{len(flagged)} differences beyond chance" in text
    assert f" {per_cent(flagged['share'][0])}% of the " in text
