import shutil
from io import BytesIO
from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from defusedxml import ElementTree
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text
from PIL import Image
from shapely import Point, Polygon

from storyline import StorylineError, connect
from storyline.publishing.drawing.diagram import lay_out
from storyline.publishing.drawing.shores import shores
from storyline.publishing.plots.backdrop import Frame
from tests.report.topics import NAMES, far_apart, seaside

KINDS = ["graph", "map", "itineraries", "events"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with connect(seaside(tmp_path_factory.getbasetemp())) as database:
        yield database


def texts(figure):
    """What is drawn, which leaves out the hidden axes' ticks."""
    return [text for axes in figure.axes for text in axes.texts if isinstance(text, Text)]


def words(figure):
    return [" ".join(text.get_text().split()) for text in texts(figure)]


@pytest.mark.parametrize("kind", KINDS)
def test_text_stays_on_the_slide_and_apart(built, kind, caplog, recwarn):
    figure = built.plot(kind=kind)
    assert Image.open(BytesIO(figure._repr_png_())).size == (1920, 1080)
    figure.draw_without_rendering()
    boxes = {text: text.get_window_extent().padded(-1) for text in texts(figure)}
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes.values())
    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []
    assert not caplog.messages and not [each for each in recwarn if "Glyph" in str(each.message)]


def test_a_file_is_what_its_suffix_says(built, cli, tmp_path):
    for name in ("a.png", "a.svg", "a.PDF"):
        cli("plot", built.path, tmp_path / name)
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")
    for name in ("a.jpg", "a.html", "a"):
        assert ".png, .svg or .pdf" in cli("plot", built.path, tmp_path / name, fails=True).err
        assert not (tmp_path / name).exists()


def test_only_our_own_picture_is_replaced(built, tmp_path):
    path = tmp_path / "a.svg"
    built.plot(path, kind="events")
    first = path.read_bytes()
    with mpl.rc_context({"text.usetex": True, "savefig.bbox": "tight", "font.size": 30}):
        built.plot(path, kind="events")
    assert path.read_bytes() == first
    path.write_text("mine")
    with pytest.raises(StorylineError, match="not written by storyline"):
        built.plot(path, kind="events")


def test_names_stay_text_in_any_script(built):
    figure = built.plot(kind="map")
    assert {NAMES["harbour"], NAMES["market"]} <= set(words(figure))
    assert not any(text.get_parse_math() for text in texts(figure))
    assert any(each.startswith("<b>x</b>") for each in words(figure))


def test_a_character_that_no_font_has_is_named(built, database, cli, tmp_path, monkeypatch):
    from storyline.publishing.plots import slide

    ours = dict(list(slide._installed().items())[:2])
    monkeypatch.setattr(slide, "_installed", lambda: ours)
    shutil.copy(built.path, database.path)
    cli("rename", database.path, "codeword", "beach", "ᚠ 拙 한")
    warning = cli("plot", database.path, tmp_path / "a.png", "--kind", "map").err
    assert "No installed font has ᚠ (U+16A0), so" in warning


def test_the_figures_are_those_of_sql(built):
    flow = built.sql("FROM storyline_summary ORDER BY users DESC").row(0, named=True)
    listed = words(built.plot(kind="map"))
    first = next(place for place, text in enumerate(listed) if "→" in text)
    assert listed[first].endswith(f"→ {flow['target']}")
    assert listed[first + 1] == str(flow["users"])
    assert str(flow["users"]) in words(built.plot())

    evening = built.sql(
        "SELECT follows.* FROM codewords, what_follows(topic, label, '19:00') AS follows "
        "ORDER BY users DESC"
    ).row(0, named=True)
    figure = built.plot(kind="map", at="19:10")
    assert words(figure)[first].endswith(f"→ {evening['target']}")
    assert words(figure)[first + 1] == str(evening["users"])
    assert "around 19:00" in words(figure)[0]
    widths = [arrow.get_arrowstyle().tail_width for arrow in figure.findobj(FancyArrowPatch)]
    assert widths == sorted(widths) and widths[0] < widths[-1]

    route = built.sql("FROM itineraries WHERE itinerary_id = 1").row(0, named=True)
    assert f"{route['users']} people" in words(built.plot(kind="itineraries"))


def test_themes_are_not_drawn_as_a_sequence(built, database):
    shutil.copy(built.path, database.path)
    assert "first photo" in words(database.plot(kind="events"))
    database.sql("DELETE FROM _internal.ordered_events", write=True)
    shown = words(database.plot(kind="events"))
    assert "not a sequence" in shown[1] and "first photo" not in shown


def test_a_shared_plot_shows_nobody_and_no_small_group(built):
    assert "u0-" in " ".join(words(built.plot()))
    figure = built.plot(pseudonymize=True, min_users=25)
    assert "u0-" not in " ".join(words(figure)) and not figure.axes[0].images
    assert min(int(text) for text in words(figure) if text.isdigit()) >= 25


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "maps"}, "Try 'map'"),
        ({"at": "teatime"}, "--at takes a time of day"),
        ({"at": "03:30"}, "has people around 03:30"),
        ({"at": "12:00", "kind": "events"}, "--at is for --kind graph or map"),
        ({"descriptor": "circle"}, "nobody photographed two categories.*--descriptor activity"),
        ({"descriptor": "circle", "kind": "map"}, "no places with positions"),
        ({"descriptor": "cirle"}, "Try 'circle'"),
    ],
)
def test_what_cannot_be_drawn_says_why(built, options, cause, tmp_path):
    with pytest.raises(StorylineError, match=cause):
        built.plot(tmp_path / "a.png", **options)
    assert list(tmp_path.iterdir()) == []


@settings(max_examples=25, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 19), st.integers(1, 19)), min_size=1, max_size=60))
def test_arrows_run_from_source_to_target_between_cards_that_lie_apart(steps):
    flows = [
        {"source_id": source, "target_id": (source + step) % 20, "users": 100 - place}
        for place, (source, step) in enumerate(sorted(steps, key=hash))
    ]
    diagram = lay_out(flows, {key: {"label": "a name"} for key in range(20)}, False, (900, 500))
    width, height = diagram.cards.width, diagram.cards.height

    def is_within(point, card, reach):
        x, y = diagram.centres[card]
        return abs(point[0] - x) < reach * width and abs(point[1] - y) < reach * height

    assert [arrow.flow for arrow in diagram.arrows[:3]] == flows[:3]
    for arrow in diagram.arrows:
        assert is_within(arrow.curve[0], arrow.flow["source_id"], 0.55)
        assert is_within(arrow.tip, arrow.flow["target_id"], 0.55)
    assert not any(is_within(diagram.centres[a], b, 1) for a, b in combinations(diagram.centres, 2))


def test_the_map_keeps_shapes_with_north_up():
    corners = [{"lat": 60.0, "lon": 10.0}, {"lat": 60.01, "lon": 10.02}]
    frame = Frame.around(corners, (600, 400))
    [(east, north)] = np.diff(frame.points_of(corners), axis=0)
    assert 0 < east == pytest.approx(north, rel=1e-3)


@pytest.mark.parametrize(
    ("lat", "lon", "reach", "is_water"),
    [
        (47.6, 9.4, 1, True),  # Lake Constance
        (47.42, 9.37, 1, False),  # St. Gallen
        (56.0, 3.0, 20, True),  # the North Sea
        (-16.6, 179.3, 2, False),  # Vanua Levu, on the date line
        (66.5, 183.0, 20, False),  # Chukotka, beyond it
        (-80.0, 60.0, 100, False),  # Antarctica
    ],
)
def test_shores_tell_land_from_water(lat, lon, reach, is_water):
    rings = shores(lon - reach, lat - reach, lon + reach, lat + reach).rings
    coats = [wet for wet, corners in rings if Polygon(corners).contains(Point(lat, lon))]
    assert [True, *coats][-1] == is_water


def test_far_apart_places_get_shores_and_those_on_one_dot_share_a_label(built, database):
    assert "Shores: GSHHG" not in words(built.plot(kind="map"))
    far_apart(built, database)
    shown = words(database.plot(kind="map"))
    others = len(built.sql("FROM codewords WHERE lat IS NOT NULL")) - 2
    assert "Shores: GSHHG" in shown
    assert [text for text in shown if text.endswith(f" and {others} more")]
