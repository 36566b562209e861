"""Damaged and hostile files are refused by name, and cost the other sources nothing."""

import bz2
import gzip
import io
import json
import tarfile
import zipfile
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from storyline import StorylineError
from storyline.loaders import PartialLoad
from storyline.loaders.files import archives
from storyline.loaders.tables import delimited
from tests.loading.helpers import SAMPLES, column, load, photos

PICTURE = (SAMPLES / "photo_folder/input/ines/IMG_0001.JPG").read_bytes()
ROWS = photos(map(str, range(3000))).write_csv().encode()
SAME_ROWS = b"photo_id,user_id,taken_at\n" + b"1,u,2020-05-02 10:00:00\n" * 60_000


def zipped(members, layers=1):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue() if layers == 1 else zipped({"in.zip": buffer.getvalue()}, layers - 1)


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD = {
    "cut.zip": (lambda: zipped({"a.csv": ROWS})[:-40], "cut short"),
    "cut.csv.gz": (lambda: gzip.compress(ROWS)[:-2000], "cut short"),
    "bomb.zip": (lambda: zipped({"a.json": b" " * 3_000_000}), "limit of 300 times"),
    "bomb.bz2": (lambda: bz2.compress(SAME_ROWS), "limit of 300 times"),
    "zeros.bz2": (lambda: bz2.compress(bytes(3_000_000)), "limit of 300 times"),
    "many.zip": (
        lambda: zipped(dict.fromkeys(map(str, range(40)), zipped({"a": b" " * 900_000}))),
        "limit of 300 times",
    ),
    "layers.zip": (lambda: zipped({"a.csv": ROWS}, layers=6), "limit of 4 layers"),
    "laughs.xml": (
        lambda: f'<!DOCTYPE rsp [<!ENTITY e0 "ha">{ENTITIES}]><rsp>&e9;</rsp>'.encode(),
        "XML entities",
    ),
    "deep.xml": (lambda: b"<a>" * 100_000, "limit of 200 levels"),
    "deep.json": (lambda: b"[" * 100_000, "limit of 200 levels"),
    "long.csv": (lambda: ROWS + b'x,u,"' + b"word " * 9000, "longer than the limit"),
    "mixed.csv": (lambda: ROWS + b"x,\xe9,\n", "--encoding"),
    "cut.parquet": (lambda: b"PAR1" + bytes(100), "cut short"),
    "cut.xlsx": (lambda: zipped({"xl/workbook.xml": "<a"}), "cut short"),
    "cut.sql": (lambda: b"SQLite format 3\0" + bytes(100), "cut short"),
    "empty.csv": (lambda: b"", "is empty"),
    "notes.pdf": (lambda: b"%PDF-1.4", "no format"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_source_is_refused_whole_and_the_others_load(scratch, tmp_path, monkeypatch, name):
    monkeypatch.setattr(archives, "FREE_BYTES", 1 << 20)
    monkeypatch.setattr(delimited, "MOST_ROW_BYTES", 1 << (16 if "bomb" in name else 13))
    monkeypatch.setattr("storyline.loaders.tables.opening.SAMPLE_BYTES", 1000)
    content, cause = BAD[name]
    (tmp_path / name).write_bytes(content())
    with pytest.raises(PartialLoad, match=f"{name}.*{cause}"):
        load(scratch, tmp_path / name, photos("a"))
    assert column(scratch, "photo_id") == ["a"]
    assert scratch.execute("SELECT source FROM rejected_rows") == [(name,)]


def test_the_command_fails_but_keeps_the_good_source(database, cli, tmp_path):
    database.path.unlink()
    (tmp_path / "bad.json").write_text("{")
    cli("load", database.path, tmp_path / "bad.json", fails=True)
    assert not database.path.exists()
    outcome = cli("load", database.path, tmp_path / "bad.json", SAMPLES / "vist/input", fails=True)
    assert "added" in outcome.out
    assert "Error: bad.json: It is not valid JSON" in outcome.err
    assert len(database.sql("FROM photos")) == 6


def test_only_files_under_the_source_are_linked_or_read(scratch, tmp_path):
    folder = tmp_path / "dump"
    (folder / "img").mkdir(parents=True)
    (tmp_path / "outside.jpg").write_bytes(PICTURE)
    (folder / "img/in.jpg").write_bytes(PICTURE)
    (folder / "link.jpg").symlink_to(tmp_path / "outside.jpg")
    (folder / "up").symlink_to(tmp_path)
    paths = [
        "img\\in.jpg",
        "../outside.jpg",
        str(tmp_path / "outside.jpg"),
        "link.jpg",
        "up/outside.jpg",
    ]
    photos("abcde", image_path=paths).write_csv(folder / "photos.csv")
    assert load(scratch, folder) == {"added": 5, ("set aside", "outside_source"): 2}
    assert column(scratch, "path", "_internal.photo_files") == [
        str(folder.resolve() / "img/in.jpg")
    ]


def test_a_zip_is_read_in_place_and_a_tar_for_its_metadata(scratch, tmp_path):
    table = photos("a", image_path="img/a.jpg").write_csv()
    (tmp_path / "z").write_bytes(zipped({"d/photos.csv": table, "d/img/a.jpg": PICTURE}))
    with tarfile.open(tmp_path / "t", "w:gz") as archive:
        archive.add(SAMPLES / "vist/input", "vist")
    assert load(scratch, tmp_path / "z", tmp_path / "t")["added"] == 7
    assert column(scratch, "member", "_internal.photo_files") == ["d/img/a.jpg"]


def test_a_plain_folder_is_one_user_and_may_hold_the_database(database, tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2021:09:04 10:15:30"
    for shade, kind in enumerate(("jpeg", "png", "webp")):
        Image.new("L", (8, 8), shade).save(database.path.parent / f"p.{kind}", exif=exif.tobytes())
    summary = database.load(database.path.parent)
    assert summary["count"].to_list() == [3, 0, 0]
    assert database.sql("SELECT DISTINCT user_id, taken_at FROM photos").rows() == [
        (database.path.parent.name, datetime(2021, 9, 4, 10, 15, 30))
    ]


def test_pictures_wait_only_for_a_table_that_may_mark_them_private(scratch, tmp_path):
    (tmp_path / "a.jpg").write_bytes(PICTURE)
    table = photos("a", taken_at="01/02/2020 10:00", image_path="a.jpg")
    table.with_columns(is_public=1).write_csv(tmp_path / "photos.csv")
    with pytest.raises(StorylineError, match="--dates"):
        load(scratch, tmp_path)
    table.write_csv(tmp_path / "photos.csv")
    assert load(scratch, tmp_path) == {"added": 1, ("set aside", "ambiguous_dates"): 1}
    load(scratch, tmp_path, dates="day-first")
    assert (
        column(scratch, "photo_id") == column(scratch, "photo_id", "_internal.photo_files") == ["a"]
    )


def test_a_sidecar_finds_a_picture_of_any_name(scratch, tmp_path):
    sidecar = SAMPLES / "flickr_download/input/28000000043.jpg.json"
    (tmp_path / "Wow! [1].jpg.json").write_bytes(sidecar.read_bytes())
    (tmp_path / "Wow! [1].jpg").write_bytes(PICTURE)
    assert load(scratch, tmp_path)["added"] == 1
    assert column(scratch, "photo_id", "_internal.photo_files") == ["28000000043"]


DOCUMENTS = [
    "flickr_api_json/input/getInfo.json",
    "flickr_api_json/input/photoset.json",
    "flickr_export_unpacked_2018/input/72157600000000900_ffeeddccbbaa_part1/photo_1180000001.json",
    "vist/input/sis/val.story-in-sequence.json",
]
ODD_VALUES = [None, "", "\ud83d\0", -1e300, True, [], [None, [{}]], {}, {"_content": [7]}]


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(DOCUMENTS), st.randoms(use_true_random=True))
def test_fields_of_any_type_leave_the_tables_sound(scratch, tmp_path, name, random):
    def drift(fields):
        return {
            k: random.choice(ODD_VALUES) if random.random() < 0.2 else v for k, v in fields.items()
        }

    document = json.loads((SAMPLES / name).read_bytes(), object_hook=drift)
    (tmp_path / "reply").write_text(json.dumps(document))
    with suppress(StorylineError):
        load(scratch, tmp_path / "reply", topic="t")
    for audit in ("source_rows_are_unique", "photo_fields_agree", "source_rows_have_photos"):
        assert scratch.rows(audit) == []
