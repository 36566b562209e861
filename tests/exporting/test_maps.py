import json

import pytest

from storyline import StorylineError


def features(path, kind):
    found = json.loads(path.read_text(encoding="utf-8"))["features"]
    return [each for each in found if each["properties"]["kind"] == kind]


def test_places_are_points_and_flows_are_lines_between_them(source, tmp_path):
    source.export(tmp_path / "out.geojson", topic="sea")
    places = {
        each["properties"]["label"]: each["geometry"]
        for each in features(tmp_path / "out.geojson", "place")
    }
    text = "SELECT label, lon, lat FROM codewords WHERE topic = 'sea' AND descriptor = 'activity'"
    assert places == {
        label: {"type": "Point", "coordinates": position}
        for label, *position in source.sql(text).rows()
    }
    flows = set()
    for flow in features(tmp_path / "out.geojson", "flow"):
        ends = [flow["properties"][name] for name in ("source", "target")]
        line = [places[end]["coordinates"] for end in ends]
        assert flow["geometry"] == {"type": "LineString", "coordinates": line}
        flows.add((*ends, flow["properties"]["users"], flow["properties"]["move_probability"]))
    text = """SELECT source, target, users, move_probability FROM storyline_summary
        WHERE topic = 'sea' AND source_descriptor = 'activity'"""
    assert flows == set(source.sql(text).rows()) != set()


def test_a_descriptor_without_places_is_refused(source, tmp_path):
    with pytest.raises(StorylineError, match="no place descriptor 'text'"):
        source.export(tmp_path / "out.geojson", descriptor="text")
