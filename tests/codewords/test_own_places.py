"""Lists of the analyst's own places."""

import json

import polars as pl
import pytest

from storyline import StorylineError
from storyline.demo.town import METRES_PER_DEGREE, SIGHTS

STORED = "SELECT name, lat, lon, radius FROM _internal.own_places ORDER BY name"
AT = {sight.name: sight.position for sight in SIGHTS}


def square(name, metres):
    (south, west), (north, east) = (AT[name] + way * metres / METRES_PER_DEGREE for way in (-1, 1))
    return [[[west, south], [east, south], [east, north], [west, north], [west, south]]]


def geojson(path, *places):
    features = [
        {"type": "Feature", "properties": named, "geometry": {"type": kind, "coordinates": where}}
        for named, kind, where in places
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def test_listed_places_come_first_and_the_crowd_fills_the_rest(town, codes_of, tmp_path):
    listed = geojson(
        tmp_path / "sights.geojson",
        ({"name": "Old Town"}, "Polygon", square("Market Square", 400)),
        ({"name": "Dom", "radius": 90}, "Point", AT["St Orla's Cathedral"][::-1].tolist()),
        ({"name": "The Gardens"}, "Point", AT["Botanic Garden"][::-1].tolist()),
        ({"name": "Eiffel Tower"}, "Point", [2.2945, 48.8584]),
    )
    codes = codes_of(town, places=listed, descriptors="position")
    placed = town.filter(pl.col("latitude") != 0).drop_nulls("sight").join(codes, on="photo_id")
    renamed = {
        "Market Square": "Old Town",
        "St Orla's Cathedral": "Dom",
        "Botanic Garden": "The Gardens",
    }
    is_right = pl.col("label") == pl.col("sight").replace(renamed)
    shares = placed.group_by("sight").agg(share=is_right.mean())
    assert len(shares) == len(SIGHTS)
    assert shares["share"].min() > 0.85


def test_a_changed_list_changes_the_next_build(town, cli, tmp_path):
    path, dump, listed = (tmp_path / name for name in ("t.duckdb", "town.csv", "sights.csv"))
    town.drop("sight")[:150].write_csv(dump)
    lat, lon = AT["Central Station"]
    cli("load", path, dump)
    for name, outcome in [("Gare", "added"), ("Bahnhof", "removed")]:
        listed.write_text(f"name,lat,lon\n{name},{lat},{lon}\nFar away,10,10\n")
        assert f"places {outcome}" in cli("load", path, listed, "--places").out
        assert "1 of your places are far" in cli("build", path, "--set", "descriptors=position").err
        query = "SELECT label FROM codewords WHERE label IN ('Gare', 'Bahnhof') AND users > 3"
        assert cli("sql", path, query, "--format", "csv").out.split() == ["label", name]
    assert "added" not in cli("load", path, listed, "--places").out
    assert "stale" not in cli("status", path).out
    listed.write_text("name,lat,lon\n")
    cli("load", path, listed, "--places")
    cli("build", path)
    assert cli("sql", path, query, "--format", "csv").out.split() == ["label"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("name,lat,lon,radius\nTür,50.5,-7.25,1500\n", {}),
        ("Sights\n\nName;Latitude;Longitude;Radius (m)\n Tür ;50,5;-7,25;1500\n\n", {}),
        ("sight,lat,lng,radius_km\nTür,50°30'N,7°15'W,1.5\n", {}),
        ("title\tgeometry\tradius\nTür\tPOINT (-7.25 50.5)\t1.5 km\n", {}),
        ("Ort,lat,lon,R\nTür,50.5,-7.25,1500\n", {"columns": {"name": "Ort", "radius": "R"}}),
        ("name,lat,lon,radius\nTür,50.5,-7.25,1500\n", {"encoding": "cp850"}),
    ],
)
def test_a_list_is_read_as_people_write_it(database, tmp_path, text, options):
    (tmp_path / "sights.csv").write_text(text, encoding=options.get("encoding", "utf-8"))
    database.load(tmp_path / "sights.csv", places=True, **options)
    assert database.sql(STORED).rows() == [("Tür", 50.5, -7.25, 1500)]


def test_a_faulty_list_is_refused_whole_and_a_dry_run_stores_nothing(database, tmp_path):
    path = tmp_path / "sights.csv"
    first = pl.DataFrame({"name": ["Gate"], "lat": [1.5], "lon": [2.5]})
    database.load(first, places=True)
    faults = {
        "Tower,95,2,": "'Tower' has no latitude",
        ",1,2,": "place 2 has no name",
        "Tower,1,2,0.5": "radius '0.5'",
        'Tower,1,2,"1,200"': "radius '1,200'",
        "WELL,3,4,": "Two different places",
    }
    for row, message in faults.items():
        path.write_text(f"name,lat,lon,radius\nWell,1,2,\n{row}\n")
        with pytest.raises(StorylineError, match=message):
            database.load(path, places=True)
    with pytest.raises(StorylineError, match="needs a `name`"):
        database.load(first.drop("name"), places=True)
    with pytest.raises(StorylineError, match="neither a point nor a polygon"):
        database.load(geojson(path, ({"name": "Way"}, "LineString", [[1, 2], [3, 4]])), places=True)
    with pytest.raises(StorylineError, match="--bbox is for photos"):
        database.load(first, places=True, bbox="0,0,9,9")
    moved = database.load(first.with_columns(lat=9), places=True, dry_run=True)
    assert moved["outcome", "count"].rows() == [("places updated", 1)]
    assert database.sql(STORED).rows() == [("Gate", 1.5, 2.5, None)]
