import os
import shutil
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import polars as pl
import pytest
from PIL import ExifTags, Image
from polars.testing import assert_frame_equal

from benchmarks.scenes import chain_f1, plant_chain
from storyline import connect
from storyline.demo.pictures import draw
from storyline.errors import StorylineError
from storyline.features.pictures import caching, files
from storyline.features.pictures.descriptors import describe
from storyline.features.pictures.pixels import UnusableImage
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from tests.pictures.pictures import count, outings
from tests.results import assert_sound


def test_features_are_the_descriptors_in_little_space(database, tmp_path, see):
    database.load(outings(tmp_path, users=[0]), topic="day")
    see()
    expected = describe(draw("beach", 0))
    stored = database.sql("SELECT descriptor, vector FROM features WHERE photo_id = 'beach-0-0'")
    assert sorted(stored["descriptor"]) == ["hog", "sift", "tiny"]
    for name, vector in stored.iter_rows():
        exact = expected.vectors[name]
        np.testing.assert_allclose(vector, exact, atol=0.008 * exact.max())
    jpeg = database.sql("SELECT jpeg FROM thumbnails WHERE photo_id = 'beach-0-0'").item()
    assert jpeg == expected.thumbnail
    assert len(jpeg) + stored["vector"].list.len().sum() < 16_000


def test_visual_vectors_are_alike_within_a_scene(database, tmp_path, see):
    database.load(outings(tmp_path), topic="day")
    found = see()
    vectors = np.stack(found["vector"].to_numpy())
    scenes = found["photo_id"].str.extract("([a-z]+)").to_numpy()
    cosines, is_same = vectors @ vectors.T, scenes[:, None] == scenes
    np.testing.assert_allclose(cosines.diagonal(), 1, atol=1e-5)
    assert cosines[is_same].min() > 0.3 > cosines[~is_same].max()
    assert see(visual_descriptor="tiny")["vector"].list.len().max() == 16
    with pytest.raises(Exception, match=r"no descriptor 'sfit'.*sift"):
        see(visual_descriptor="sfit")


def test_each_content_is_described_once(database, tmp_path, see, described, monkeypatch):
    monkeypatch.setattr(caching, "BATCH_FILES", 3)
    source = outings(tmp_path, users=[0])
    for copy in ("beach-0-1", "station-0-1"):
        (tmp_path / f"{copy}.jpg").write_bytes(draw("beach", 0))
    database.load(source, topic="day")
    see()
    assert len(described) == 6
    database.load(source, topic="other")
    database.load(outings(tmp_path, users=[1], name="more.csv"), topic="day")
    assert (len(see()), len(see("other")), len(described)) == (16, 8, 14)
    assert count(database, "_internal.image_thumbnails") == 14


def test_an_interrupted_run_resumes(database, tmp_path, see, described, monkeypatch):
    database.load(outings(tmp_path, users=[0, 1]), topic="day")
    monkeypatch.setattr(caching, "BATCH_FILES", 4)
    store, calls = caching._store_classical, iter(range(99))

    def interrupted(*arguments):
        store(*arguments)
        if next(calls) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(caching, "_store_classical", interrupted)
    with pytest.raises(KeyboardInterrupt):
        see()
    assert count(database, "thumbnails") == count(database, "_internal.image_thumbnails") == 8
    described.clear()
    assert (len(see()), len(described)) == (16, 8)


def test_bad_files_are_set_aside_until_they_are_mended(database, tmp_path, caplog):
    source = outings(tmp_path)
    (tmp_path / "beach-1-0.jpg").write_bytes(draw("beach", 2)[:2000])
    without = pl.when(pl.col("photo_id") != "beach-2-0").then("image_path")
    pl.read_csv(source).with_columns(without).write_csv(source)
    database.load(source, topic="day")
    (tmp_path / "beach-0-0.jpg").unlink()
    database.build()
    reasons = dict(database.sql("SELECT photo_id, reason FROM rejected_images").rows())
    assert reasons.pop("beach-0-0") == "the file is missing"
    assert reasons.pop("beach-1-0").startswith("damaged")
    assert not reasons
    assert "2 of 31 pictures set aside" in caplog.text
    assert (count(database, "stream_photos"), count(database, "thumbnails")) == (32, 29)
    assert_sound(database)

    outings(tmp_path)
    database.build(refit=True)
    assert (count(database, "rejected_images"), count(database, "thumbnails")) == (0, 31)


def test_features_outlive_a_file_but_follow_its_changes(database, tmp_path, see):
    database.load(outings(tmp_path), topic="day")
    before = dict(see().rows())
    (tmp_path / "market-0-0.jpg").unlink()
    (tmp_path / "beach-0-0.jpg").write_bytes(draw("station", 0))
    database.load(outings(tmp_path, users=[4], name="more.csv"), topic="day")
    after = dict(see().rows())
    assert after["market-0-0"] == before["market-0-0"]
    assert after["beach-0-0"] == before["station-0-0"]
    assert count(database, "_internal.image_thumbnails") == 39


def test_files_in_archives_and_things_that_are_no_files(tmp_path, monkeypatch):
    archive = str(tmp_path / "export.zip")
    with ZipFile(archive, "w") as written:
        written.writestr("in/a.jpg", b"12345")
    os.mkfifo(tmp_path / "pipe")
    reader = files.PictureFiles()
    assert reader.find(archive, "in/a.jpg").read() == b"12345"
    monkeypatch.setattr(files, "MOST_BYTES", 4)
    for place, reason in [
        ((archive, "in/a.jpg"), "larger than"),
        ((archive, "b.jpg"), "missing"),
        ((__file__, "b.jpg"), "not a zip"),
        ((str(tmp_path / "pipe"),), "not a file"),
    ]:
        with pytest.raises(UnusableImage, match=reason):
            reader.find(*place).read()


@pytest.mark.parametrize("pictures", [1, 6])
def test_one_picture_or_its_copies_build(database, tmp_path, pictures):
    source = outings(tmp_path, users=[0])
    pl.read_csv(source).head(pictures).with_columns(image_path=pl.lit("beach-0-0.jpg")).write_csv(
        source
    )
    database.load(source, topic="it's / odd")
    database.build()
    assert count(database, "codewords") == 3
    assert_sound(database)


def test_load_order_and_threads_change_nothing(empty_file, tmp_path):
    parts = [outings(tmp_path, users, name=f"{users[0]}.csv") for users in ([0, 1], [2, 3])]
    found = []
    for threads, order in ((1, parts), (3, parts[::-1])):
        path = shutil.copy(empty_file, tmp_path / f"{threads}.duckdb")
        with connect(path, threads=threads) as database:
            for part in order:
                database.load(part, topic="day")
            with database._writing() as opened, Topic(opened, "day") as topic:
                fit(topic, "reduced_vectors")
            found.append(database.sql("FROM features ORDER BY photo_id, descriptor"))
            found.append(database.sql("FROM _internal.reduced_vectors ORDER BY ALL"))
    assert_frame_equal(found[0], found[2], check_exact=True)
    assert_frame_equal(found[1], found[3], check_exact=True)


def test_forgetting_a_user_leaves_none_of_their_pictures(database, tmp_path):
    database.load(outings(tmp_path), topic="day")
    database.build()
    jpeg = database.sql("SELECT jpeg FROM thumbnails WHERE photo_id = 'beach-0-0'").item()
    database.forget(user="u0")
    assert count(database, "_internal.image_thumbnails") == 24
    assert_sound(database)
    assert jpeg[1000:1040] not in database.path.read_bytes()


def test_a_model_without_the_extra_names_the_remedy(database, tmp_path, see, monkeypatch):
    monkeypatch.setattr("storyline.features.pictures.deep.find_spec", lambda _name: None)
    database.load(outings(tmp_path, users=[0]), topic="day")
    with pytest.raises(StorylineError, match=r"install '\.\[deep\]"):
        see(image_model="some/model")


@pytest.mark.slow
def test_a_chain_of_real_scenes_is_recovered(database, real_data):
    photos, chain = plant_chain(sorted((real_data / "scenes/train").absolute().glob("*/*.jpg")), 0)
    database.load(photos, topic="scenes", keep=["class"])
    database.build()
    assert chain_f1(database, chain)["all"] >= 0.8


def test_flickrs_rotation_turns_an_original_without_an_orientation(database, tmp_path, see):
    dark_left = Image.fromarray(np.tile(np.arange(0, 240, 4, dtype=np.uint8), (30, 1)))
    names = {"1_o.jpg": 1, "2_o.jpg": 8, "3_abcdef0123_z.jpg": 1}
    for name, orientation in names.items():
        (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
        dark_left.save(tmp_path / name, exif=exif)
    rows = {"id": [1, 2, 3], "user": "u", "taken": "2020-05-02 10:00", "image_path": list(names)}

    def dark_sides(rotation):
        pl.DataFrame(rows | {"rotation": rotation}).write_csv(tmp_path / "photos.csv")
        database.load(tmp_path / "photos.csv", topic="day", keep="rotation")
        see()
        for jpeg in database.sql("SELECT jpeg FROM thumbnails ORDER BY photo_id")["jpeg"]:
            grey = np.asarray(Image.open(BytesIO(jpeg)).convert("L"))
            sides = {"top": grey[0], "bottom": grey[-1], "left": grey[:, 0], "right": grey[:, -1]}
            yield min(sides, key=lambda side: sides[side].mean())

    assert list(dark_sides(0)) == ["left", "bottom", "left"]
    assert list(dark_sides(90)) == ["top", "bottom", "left"]
