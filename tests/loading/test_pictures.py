"""Folders of pictures, with their sidecars, copies and later edits."""

import json
import zipfile
from datetime import datetime

import pytest
from PIL.ExifTags import GPS
from PIL.ExifTags import Base as Tag

from storyline.database.schema import migrations
from tests.loading.helpers import column, jpeg, load, photos

TIME = datetime(2019, 6, 14, 9, 15)
TAKEOUT = {
    "title": "a.jpg",
    "description": "Old tower",
    "creationTime": {"timestamp": "1600000000"},
    "photoTakenTime": {"timestamp": "1560496500", "formatted": "14 Jun 2019, 07:15:00 UTC"},
    "geoData": {"latitude": -33.5, "longitude": -70.25},
    "geoDataExif": {"latitude": 0.0, "longitude": 0.0},
    "url": "https://photos.example/1",
}
EXIFTOOL = {
    "SourceFile": "a.jpg",
    "File:FileModifyDate": "2024:01:02 03:04:05+01:00",
    "XMP:CreateDate": "2024:01:02 03:04:05",
    "XMP:Description": "Old tower",
    "EXIF:GPSLatitude": "33 deg 30' 0.00\"",
    "EXIF:GPSLatitudeRef": "South",
    "EXIF:GPSLongitude": 70.25,
    "EXIF:GPSLongitudeRef": "W",
}
LONG = "Screenshot_2019-06-14-09-15-00-123_com.example.app"


@pytest.mark.parametrize(
    ("picture", "name", "sidecar"),
    [
        ("a.jpg", "a.jpg.json", TAKEOUT),
        ("a.JPG", "a.JPG.supplemental-me.json", TAKEOUT),
        ("a(1).jpg", "a.jpg.supplemental-metadata(1).json", TAKEOUT),
        (f"{LONG}.jpg", f"{LONG[:46]}.json", TAKEOUT),
        ("a-edited.jpg", "a.jpg.json", TAKEOUT),
        ("a.jpg", "a.json", [EXIFTOOL]),
    ],
)
def test_a_sidecar_adds_to_the_cameras_time(scratch, tmp_path, picture, name, sidecar):
    jpeg(tmp_path / picture, taken=TIME)
    (tmp_path / name).write_text(json.dumps(sidecar))
    assert load(scratch, tmp_path) == {"added": 1}
    assert column(scratch, "(taken_at, title, description, lat, lon)") == [
        (TIME, None, "Old tower", -33.5, -70.25)
    ]


def test_takeout_may_part_a_picture_from_its_sidecar(scratch, tmp_path):
    members = {"a.jpg": jpeg(tmp_path / "a.jpg").read_bytes(), "a.jpg.json": json.dumps(TAKEOUT)}
    for name, content in members.items():
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(f"Takeout/Trip/{name}", content)
    load(scratch, *tmp_path.glob("*.zip"))
    assert column(scratch, "(hour(taken_at), utc_offset)") == [(7, "+00:00")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jpg.json", '{"rating": 5}'),
        ("a.jpg.json", '{"rating": '),
        ("metadata.json", '{"title": "Trip", "date": {"timestamp": "1560496500"}}'),
        ("labels.csv", "filename,label\na.jpg,cat"),
        ("costs.csv", "date,title\n2019-06-14,Lunch"),
    ],
)
def test_no_other_file_blocks_a_picture(scratch, tmp_path, name, content):
    jpeg(tmp_path / "a.jpg", taken=TIME)
    (tmp_path / name).write_text(content)
    assert load(scratch, tmp_path, user="me")["added"] == 1
    assert column(scratch, "taken_at") == [TIME]


def test_a_sidecar_may_mark_its_picture_private(scratch, tmp_path):
    for shade, name in enumerate("ab"):
        jpeg(tmp_path / f"{name}.jpg", shade, taken=TIME)
    (tmp_path / "a.json").write_text('{"is_private": true}')
    assert load(scratch, tmp_path) == {"added": 1, ("set aside", "private"): 1}


def test_copies_are_no_photos(scratch, tmp_path, caplog):
    copies = [
        "IMG_1-edited.jpg",
        "IMG_E1.jpg",
        "raw/IMG_1.dng",
        "IMG_1_thumb.jpg",
        "previews/7.jpg",
    ]
    for shade, name in enumerate(["IMG_1.jpg", "IMG_1.jpg_original", "@__thumb/s.jpg", *copies]):
        jpeg(tmp_path / name, shade, taken=TIME)
    (tmp_path / "IMG_1.CR3").write_bytes(b"\0\0\0\x18ftypcrx " + bytes(20))
    jpeg(tmp_path / "later/IMG_1.dng", 9, taken=TIME.replace(year=2021))
    assert load(scratch, tmp_path) == {"added": 2, ("set aside", "copy"): 6}
    assert "@__thumb" in caplog.text


def test_thumbnails_are_the_pictures_of_a_dump_that_has_no_others(scratch, tmp_path):
    jpeg(tmp_path / "thumbnails/51000000001.jpg")
    photos(["51000000001"]).write_csv(tmp_path / "photos.csv")
    assert load(scratch, tmp_path) == {"added": 1}
    assert column(scratch, "photo_id", "_internal.photo_files") == ["51000000001"]


def test_windows_tags_and_a_void_fix(scratch, tmp_path):
    tags = {Tag.XPTitle: "Zürich", Tag.XPKeywords: "old town;sea"}
    fix = {GPS.GPSLatitude: (1, 2, 3), GPS.GPSLongitude: (4, 5, 6), GPS.GPSStatus: "V"}
    jpeg(
        tmp_path / "a.jpg", tags={k: f"{v}\0".encode("utf-16-le") for k, v in tags.items()}, gps=fix
    )
    load(scratch, tmp_path)
    assert column(scratch, "(title, tags, lat)") == [("Zürich", ["old town", "sea"], None)]


def test_the_date_of_an_export_does_not_beat_the_cameras(scratch, tmp_path):
    jpeg(tmp_path / "a.jpg", taken=TIME)
    (tmp_path / "a.xmp").write_text(
        '<x:xmpmeta xmlns:x="x"><x:RDF><x:Description x:CreateDate="2024-01-02T03:04:05"/>'
        "</x:RDF></x:xmpmeta>"
    )
    load(scratch, tmp_path)
    assert column(scratch, "taken_at") == [TIME]


@pytest.mark.parametrize("taken", [TIME, None])
@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_corrected_caption_is_the_same_photo(scratch, tmp_path, taken, is_upgraded):
    def save(name, caption, shade=0, time=taken):
        return jpeg(tmp_path / name, shade, taken=time, tags={Tag.ImageDescription: caption})

    save("a.jpg", "Old towr")
    load(scratch, tmp_path)
    ids = column(scratch, "photo_id")
    if is_upgraded:
        scratch.execute("DROP TABLE _internal.plain_pictures;" + migrations()[10])
    first = save("a.jpg", "Old tower")
    assert load(scratch, tmp_path)["updated"] == 1
    first.unlink()
    save("moved/b.jpg", "The old tower")
    assert load(scratch, tmp_path)["updated"] == 1
    assert column(scratch, "(photo_id, description)") == [(*ids, "The old tower")]
    save("moved/b.jpg", "Another photo", shade=5, time=TIME.replace(year=2021))
    assert load(scratch, tmp_path) == {"added": 1}
