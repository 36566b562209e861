"""The same three photos, as real tools write them."""

import io
import json
import sqlite3
import zipfile
from datetime import datetime

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio
import pyproj
import pytest
import shapely

from storyline import StorylineError
from tests.loading.helpers import column, contents, load

FRAME = pl.DataFrame(
    {
        "id": ["51000000001", "51000000002", "51000000003"],
        "owner": ["11111111@N01", "11111111@N01", "22222222@N02"],
        "datetaken": [
            datetime(2019, 6, 14, 9, 15),
            datetime(2019, 6, 14, 13, 40),
            datetime(2019, 6, 15, 18, 5),
        ],
        "title": ['The "old" tower, north', "Market hall", "River"],
        "tags": [["old town", "stone"], ["food", "it's"], ["river", "sun"]],
        "lat": [-33.45, -33.5, -33.525],
        "lon": [-70.65, -70.6, -70.575],
    }
)
ROWS = FRAME.with_columns(pl.col("datetaken").dt.strftime("%F %T")).to_dicts()
FLAT = pl.DataFrame(ROWS).with_columns(pl.col("tags").list.join(";"))
READ_BACK = (
    "SELECT photo_id, user_id, taken_at, title, tags, round(lat, 5), round(lon, 5) FROM photos"
)
POINTS = shapely.points(FRAME["lon"], FRAME["lat"])
METRES = shapely.points(
    *pyproj.Transformer.from_crs(4326, 32719, always_xy=True).transform(
        FRAME["lon"].to_list(), FRAME["lat"].to_list()
    )
)


def named(header):
    return FLAT.rename(dict(zip(FLAT.columns, header.split(","), strict=True))).write_csv()


def timed(**forms):
    times = (FRAME["datetaken"].dt.strftime(form).alias(name) for name, form in forms.items())
    return FLAT.drop("datetaken").with_columns(times).write_csv()


def placed(**cells):
    return FLAT.drop("lat", "lon").with_columns(pl.Series(k, v) for k, v in cells.items())


def each(form):
    return [form.format(**row) for row in ROWS]


def info(row):
    return {
        "id": row["id"],
        "owner": {"nsid": row["owner"], "username": "Ann", "location": "Lima"},
        "title": {"_content": row["title"]},
        "dates": {"posted": "1600000000", "taken": row["datetaken"]},
        "tags": {"tag": [{"id": "1-2", "author": "9@N09", "raw": tag} for tag in row["tags"]]},
        "location": {"latitude": row["lat"], "longitude": row["lon"]},
    }


def features(shapes, **more):
    properties = FLAT.drop("id", "lat", "lon").to_dicts()
    listed = [
        {"type": "Feature", "id": i, "properties": p, "geometry": shapely.geometry.mapping(shape)}
        for i, p, shape in zip(FLAT["id"], properties, shapes, strict=True)
    ]
    return json.dumps({"type": "FeatureCollection", "features": listed, **more})


def xml_rows(cell):
    cells = ("".join(cell.format(k=k, v=v) for k, v in row.items()) for row in FLAT.to_dicts())
    return "".join(f"<photo>{row}</photo>" for row in cells)


def quoted_like_r(separator):
    def cell(value):
        return '"{}"'.format(value.replace('"', '\\"')) if isinstance(value, str) else str(value)

    rows = [FLAT.columns, *([str(n), *row] for n, row in enumerate(FLAT.rows()))]
    return "\n".join(separator.join(map(cell, row)) for row in rows)


def geoparquet():
    rows = placed(geom=list(shapely.to_wkb(METRES))).to_arrow()
    about = {"columns": {"geom": {"crs": pyproj.CRS(32719).to_json_dict()}}}
    pq.write_table(rows.replace_schema_metadata({"geo": json.dumps(about)}), file := io.BytesIO())
    return file.getvalue()


TEXTS = {
    "glued names": lambda: named("photoid,ownerid,phototaken,phototitle,phototags,geolat,geolng"),
    "camel case": lambda: named("flickrId,userNsid,captureDate,photoTitle,keywords,gpsLat,gpsLon"),
    "flattened": lambda: named(
        "photo.id,photo.owner.nsid,photo.dates.taken,photo.title._content,photo.tags,"
        "photo.location.latitude,photo.location.longitude"
    ),
    "prefixed": lambda: named("p_id,p_user,p_date,p_title,p_tags,p_lat,p_long"),
    "axes": lambda: named("guid,author,created_at,caption,hashtags,Y,X"),
    "German": lambda: named("Foto-ID,Benutzer,Aufnahmedatum,Titel,Stichwörter,Breite,Längengrad"),
    "French": lambda: named("id,utilisateur,date de prise de vue,titre,mots-clés,lat,lon"),
    "Chinese": lambda: named("照片ID,用户ID,拍摄时间,标题,标签,纬度,经度"),
    "after a join": lambda: named("id.x,owner.x,datetaken.x,title.x,tags.x,POINT_Y,POINT_X"),
    "told by their values": lambda: (
        placed(st_astext=each("POINT({lon} {lat})"))
        .rename({"owner": "who"})
        .with_columns(pl.col("datetaken").str.head(10), hms=pl.col("datetaken").str.tail(8))
        .write_csv()
    ),
    "decoys": lambda: FLAT.with_columns(
        _id=pl.lit("5f"), album_title=pl.lit("x"), tag_count=2, user_lat=1.0, timestamp=pl.lit("x")
    ).write_csv(),
    "day and clock": lambda: timed(capture_date="%d/%m/%Y", capture_time="%-I:%M %p"),
    "day and digits": lambda: timed(date="%F", time="%-H%M"),
    "day and hour": lambda: timed(date="%F", hour="%-H", minute="%-M"),
    "day twice": lambda: timed(date_taken="%F", timestamp="%s"),
    "German parts": lambda: timed(Jahr="%Y", Monat="%m", Tag="%d", Stunde="%H", Minute="%M"),
    "lettered parts": lambda: timed(YYYY="%Y", MM="%m", DD="%d", HH="%H", MI="%M"),
    "digits and half": lambda: timed(date="%Y%m%d", time="%I:%M", ampm="%p"),
    "Spanish months": lambda: timed(fecha="%d de junio de %Y %H:%M CEST"),
    "six columns": lambda: timed(Year="%Y", Month="%B", Day="%d", Hour="%H", Min="%M", Sec="%S"),
    "degrees and minutes": lambda: placed(
        lat=["33°27′S", "S 33° 30.0'", "33 deg 31' 30.00\" S"],
        lon=["70:39:00W", "70,36.0W", "-70.575 W"],
    ).write_csv(),
    "hemispheres apart": lambda: placed(
        GPSLatitude=[33.45, -33.5, 33.525],
        GPSLatitudeRef=["South", "S", "S"],
        GPSLongitude=[70.65, 70.6, 70.575],
        GPSLongitudeRef=["West"] * 3,
    ).write_csv(),
    "EXIF as Python prints it": lambda: placed(
        lat=["(33.0, 27.0, 0.0)", "(33.0, 30.0, 0.0)", "[33, 63/2, 0]"],
        NS=["S"] * 3,
        long=[70.65, 70.6, 70.575],
        long_ref=["W"] * 3,
    ).write_csv(),
    "exiftool's groups": lambda: placed(
        **{"GPS:GPSLatitude": -FRAME["lat"], "Composite:GPSLatitude": FRAME["lat"]},
        lon=FRAME["lon"],
    ).write_csv(),
    "ISO 6709": lambda: placed(location=each("{lat:+.4f}{lon:+09.4f}+12.5/")).write_csv(),
    "a tag a column": lambda: (
        FLAT.drop("tags").with_columns(tag1=FRAME["tags"].list[0], tag2=FRAME["tags"].list[1])
    ).write_csv(),
    "printed records": lambda: "\n".join(map(str, ROWS)),
    "header and rows": lambda: json.dumps([FLAT.columns, *FLAT.rows()]),
    "records in parts": lambda: json.dumps(
        [
            {"attributes": row, "geometry": {"x": row.pop("lon"), "y": row.pop("lat")}}
            for row in FLAT.to_dicts()
        ]
    ),
    "pairs": lambda: placed(location=each("({lat}, {lon})")).write_csv(),
    "pairs of sf": lambda: placed(geometry=each("c({lon}, {lat})")).write_csv(),
    "PostGIS text": lambda: placed(geom=[f"SRID=32719;{p.wkt}" for p in METRES]).write_csv(),
    "PostGIS binary": lambda: placed(
        the_geom=list(shapely.to_wkb(shapely.set_srid(METRES, 32719), hex=True, include_srid=True))
    ).write_csv(),
    "GeoJSON": lambda: features(POINTS),
    "GeoJSON in metres": lambda: features(
        METRES, crs={"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32719"}}
    ),
    "GeoParquet": geoparquet,
    "printed objects": lambda: pl.DataFrame(
        [{key: str(value) for key, value in info(row).items()} for row in ROWS]
    ).write_csv(),
    "printed lists": lambda: FLAT.with_columns(tags=pl.Series(each("{tags}"))).write_csv(),
    "lists of R": lambda: FLAT.with_columns(
        tags=pl.Series(each('c("{tags[0]}", "{tags[1]}")'))
    ).write_csv(),
    "write.table": lambda: quoted_like_r(" "),
    "write.table with tabs": lambda: quoted_like_r("\t"),
    "columns as lists": lambda: json.dumps(pl.DataFrame(ROWS).to_dict(as_series=False)),
    "pandas' split": lambda: json.dumps({"columns": FLAT.columns, "data": FLAT.rows()}),
    "pandas' index": lambda: json.dumps(dict(enumerate(ROWS))),
    "pandas with ids for index": lambda: json.dumps(
        {key: {row["id"]: row[key] for row in ROWS} for key in FLAT.columns[1:]}
    ),
    "keyed by id": lambda: json.dumps(
        {row["id"]: {k: v for k, v in row.items() if k != "id"} for row in ROWS}
    ),
    "under their owners": lambda: json.dumps(
        [
            {"user": owner, "shots": rows.drop("owner").to_dicts()}
            for (owner,), rows in pl.DataFrame(ROWS).group_by("owner")
        ]
    ),
    "deep in a reply": lambda: json.dumps(
        {"took": 3, "hits": {"hits": [{"doc": r} for r in ROWS]}}
    ),
    "cached as text": lambda: json.dumps(
        {f"?photo_id={row['id']}": json.dumps({"photo": info(row), "stat": "ok"}) for row in ROWS}
    ),
    "logged replies": lambda: "\n".join(
        json.dumps({"url": "x", "date": "2020", "response": {"photo": info(row)}}) for row in ROWS
    ),
    "XML elements": lambda: "<export><photos>{}</photos></export>".format(
        xml_rows("<{k}>{v}</{k}>").replace("datetaken", "date_taken")
    ),
    "XML of a database": lambda: "<resultset>{}</resultset>".format(
        xml_rows('<field name="{k}">{v}</field>')
    ),
}
FRAMES = {
    "Arrow": FRAME.to_arrow,
    "DuckDB": lambda: duckdb.from_arrow(FRAME.to_arrow()),
    "structs": lambda: pl.DataFrame(list(map(info, ROWS))),
    "pandas": lambda: pytest.importorskip("pandas").DataFrame(FRAME.to_dicts()).set_index("id"),
    "pandas with objects": lambda: pytest.importorskip("pandas").DataFrame(map(info, ROWS)),
}


@pytest.mark.parametrize("form", [*TEXTS, *FRAMES])
def test_every_shape_gives_the_same_photos(scratch, tmp_path, form):
    source = FRAMES[form]() if form in FRAMES else tmp_path / "table"
    if form in TEXTS:
        content = TEXTS[form]()
        source.write_bytes(content.encode() if isinstance(content, str) else content)
    assert load(scratch, source, topic="t") == {"added": 3}
    assert sorted(scratch.execute(READ_BACK)) == FRAME.rows()


@pytest.mark.parametrize(
    ("name", "is_zipped"), [("a.shp", False), ("a.shp", True), ("a.gpkg", False)]
)
def test_layers_are_converted_to_degrees(scratch, tmp_path, name, is_zipped):
    (source := tmp_path / "layers").mkdir()
    rows = placed(shape=list(shapely.to_wkb(METRES))).to_arrow()
    about = {"geometry_name": "shape", "geometry_type": "Point", "crs": "EPSG:32719"}
    pyogrio.write_arrow(rows, source / name, **about)
    if is_zipped:
        files, source = list(source.iterdir()), tmp_path / "layers.zip"
        with zipfile.ZipFile(source, "w") as archive:
            for file in files:
                archive.write(file, file.name)
    assert load(scratch, source) == {"added": 3}
    assert sorted(scratch.execute(READ_BACK)) == FRAME.rows()


def test_a_database_is_read_while_its_crawler_runs(scratch, tmp_path):
    crawler = sqlite3.connect(tmp_path / "live.db")
    crawler.executescript(
        "PRAGMA journal_mode = wal; CREATE TABLE p (id, owner, taken, picture);"
        "INSERT INTO p VALUES (1, 'a', '2020-05-02 10:00', x'ffd8');"
    )
    assert load(scratch, tmp_path) == {"added": 1}
    crawler.close()


def test_a_load_says_what_it_read_and_what_it_lacks(scratch, tmp_path, caplog):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        FLAT.select("id", "owner", day=pl.lit("2019-06-01"), views=3).with_columns(
            date=pl.Series(["2019-06-01", "2019-06-02", "2019-06-03"])
        ).drop("day").write_excel(book, "Photos")
        pl.DataFrame({"note": ["x"]}).write_excel(book, "Notes")
    assert load(scratch, tmp_path / "a.xlsx") == {"added": 3}
    for words in (
        "read id as photo_id, owner as user_id, date as taken_at. Not read: views.",
        "Passed over: a.xlsx!Notes",
        *(f"None of these photos has a {lack}" for lack in ("time of day", "position", "title")),
    ):
        assert words in caplog.text


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        (FLAT.rename({"datetaken": "when"}), {"taken_at": "when"}),
        (FLAT.drop("owner").with_columns(who=pl.lit("ann")), {"user_id": "who"}),
        (FLAT.rename({"id": "userid"}), {"photo_id": "userid"}),
        (FLAT.rename({"datetaken": "dateupload"}), {"taken_at": ""}),
        (FLAT.with_columns(lat=-120.5), {"lat": "lon", "lon": "lat"}),
    ],
)
def test_the_advice_of_a_refusal_works(scratch, table, advice):
    options = " ".join(f"--column {ours}={theirs}" for ours, theirs in advice.items())
    with pytest.raises(StorylineError, match=options) as refusal:
        load(scratch, table)
    assert str(refusal.value).count("--column") == len(advice)
    assert load(scratch, table, columns=advice)["added"] == 3


def test_rows_without_ids_get_lasting_ones(scratch, tmp_path):
    rows = FLAT.drop("id").with_columns(place=pl.lit("a"))
    twins = pl.concat([rows, rows[0], rows[0].with_columns(place=pl.lit("b"))])
    assert load(scratch, twins) == {"added": 4, ("merged", "repeat of a photo"): 1}
    stored = contents(scratch)["photos"]
    twins.reverse().select(twins.columns[::-1]).write_ndjson(tmp_path / "again")
    assert "added" not in load(scratch, tmp_path / "again")
    assert contents(scratch)["photos"] == stored
    assert (
        load(scratch, rows.with_columns(private=pl.Series([0, 0, 1])))["removed", "turned private"]
        == 1
    )


def test_an_id_that_has_many_times_is_no_photos(scratch):
    visits = pl.concat([FLAT, FLAT.with_columns(pl.col("datetaken").str.replace("2019", "2020"))])
    assert load(scratch, visits)["added"] == 6


def test_a_missing_clock_is_not_midnight(scratch):
    load(
        scratch,
        FLAT.drop("datetaken").with_columns(
            date=pl.lit("2019-06-14"), time=pl.Series(["0.5", None, "0.25"])
        ),
    )
    assert column(scratch, "hour(taken_at)") == [12, None, 6]


def test_na_is_a_title_unless_the_file_quotes_its_text(scratch, tmp_path):
    (tmp_path / "a").write_text("id,owner,taken,title\n1,u,2020-05-02 10:00,NA\n")
    (tmp_path / "b").write_text(
        '"id","owner","taken","title"\n2,"u","2020-05-02 10:00",NA\n3,"u","2020-05-02 10:00","NA"\n'
    )
    load(scratch, tmp_path, topic="t")
    assert column(scratch, "title") == ["NA", None, "NA"]


def test_na_among_numbers_is_no_value_among_text(scratch, tmp_path):
    rows = "1,u,2020-05-02 10:00,NA,NA\n2,u,2020-05-02 11:00,\\N,7\n"
    (tmp_path / "a").write_text("id,owner,taken,title,views\n" + rows)
    load(scratch, tmp_path, topic="t")
    assert column(scratch, "title") == [None, None]


@pytest.mark.parametrize(
    ("cell", "title"),
    [(r'"\"a\" in C:\new"', r'"a" in C:\new'), (r"a\, b", "a, b"), ("'a, b'", "a, b")],
)
def test_escapes_and_quotes_of_other_programs(scratch, tmp_path, cell, title):
    rows = "".join(f"{number},u,{cell},2020-05-02 10:00\n" for number in range(3))
    (tmp_path / "a").write_text("id,owner,title,taken\n" + rows)
    load(scratch, tmp_path, topic="t")
    assert column(scratch, "title") == [title] * 3


def test_frames_of_other_libraries_are_sources_of_the_album_commands(database):
    chosen = database.summarize(pa.table(FRAME.with_columns(album=pl.lit("a"))), photos=2)
    assert len(chosen) == 2


def test_a_real_table_of_posts_needs_no_option(scratch, real_data):
    assert load(scratch, real_data / "raw/dresden.csv")["added"] == 17_879
    [(users, *filled)] = scratch.execute(
        "SELECT count(DISTINCT user_id), count(lat), count(taken_at), count(tags) FROM photos"
    )
    assert users == 909
    assert min(filled) > 13_000
