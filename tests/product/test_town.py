"""The demo's raw dump gives its planted sights, under their names, with no settings."""

import numpy as np
import pytest

from storyline import connect
from storyline.demo.town import METRES_PER_DEGREE, SIGHTS, STORY, generate_town


@pytest.fixture(scope="module", params=[0, 1], ids="seed {}".format)
def town(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    generate_town(request.param).drop("sight").write_csv(folder / "town.csv")
    with connect(folder / "town.duckdb") as database:
        database.load(folder / "town.csv")
        database.build()
        yield database


def test_the_busiest_places_are_the_sights_by_name_and_position(town):
    assert town.sql("SELECT main_descriptor FROM topics").item() == "position"
    places = town.sql("FROM codewords WHERE descriptor = 'position' ORDER BY users DESC")
    found = {label: (lat, lon) for label, lat, lon in places["label", "lat", "lon"].rows()}
    assert set(places["label"][: len(SIGHTS)]) == {sight.name for sight in SIGHTS}
    for sight in SIGHTS:
        assert np.hypot(*(found[sight.name] - sight.position) * METRES_PER_DEGREE) < 50
    assert not any("biscuit" in label.lower() for label in town.sql("FROM codewords")["label"])


def test_the_strongest_flows_are_planted_ones(town):
    query = """SELECT source, target FROM storyline_summary WHERE source_descriptor = 'position'
        ORDER BY users DESC LIMIT 15"""
    assert set(town.sql(query).rows()) <= STORY.edges
