import pytest

from storyline.errors import StorylineError
from storyline.features.pictures.scenes import find_classes
from tests.pictures.pictures import CHAIN, class_folders, count, outings
from tests.results import assert_sound

TOP_SCENES = """
SELECT DISTINCT split_part(photo_id, '-', 1), split_part(label, ' ', 1) FROM photo_codewords
WHERE descriptor = 'scene' AND rank = 1
"""


def test_trained_scenes_become_codewords_and_labels(database, tmp_path, cli, see, described):
    database.load(outings(tmp_path), topic="day")
    see()
    folder = class_folders(tmp_path / "classes")
    (folder / "beach" / "broken.jpg").write_bytes(b"no")
    (folder / "beach" / "._0.jpg").write_bytes(b"no")
    trained = cli("train-scenes", database.path, folder, "--format", "csv")
    assert "beach,4,1.0" in trained.out
    assert trained.err.count("Left out") == 1
    database.build()
    assert len(described) == 32
    assert set(database.sql(TOP_SCENES).rows()) == {(scene, scene) for scene in CHAIN}
    assert database.sql("SELECT max(rank) FROM photo_codewords").item() == 3
    for label in database.sql("SELECT label FROM codewords WHERE descriptor = 'hog'")["label"]:
        assert label.startswith(CHAIN)
    assert_sound(database)

    database.train_scenes(class_folders(tmp_path / "two", ["beach", "bonfire"]))
    database.build()
    assert {("beach", "beach"), ("fireworks", "bonfire")} <= set(database.sql(TOP_SCENES).rows())
    assert count(database, "codewords WHERE descriptor = 'scene'") == 2


def test_unseen_pictures_are_read_with_the_stored_models(database, tmp_path):
    database.load(outings(tmp_path, users=range(8)), topic="day")
    database.train_scenes(class_folders(tmp_path / "classes"))
    database.build(settings={"descriptors": "scene"})
    unseen = outings(tmp_path, users=[20], scenes=CHAIN[:2], name="unseen.csv")
    unseen.write_text(unseen.read_text() + "gap,u20,2021-06-21 12:00:00,\n")
    assert database.predict(unseen, top=1)["codeword"].to_list() == ["market"]
    assert count(database, "thumbnails") == 64


def test_classes_filed_under_initials(tmp_path):
    class_folders(tmp_path, each=0)
    for name in ("a/abbey", "a/arena/ice_hockey", "b/beach"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "1.JPG").touch()
    assert list(find_classes(tmp_path)) == ["abbey", "arena ice hockey", "beach"]


def test_unfit_folders_are_refused(database, tmp_path):
    database.load(outings(tmp_path, users=[0]), topic="day")
    for split in ("train", "test"):
        class_folders(tmp_path / "split" / split, each=1)
    for folder, message in [
        (tmp_path / "nowhere", "not a folder"),
        (class_folders(tmp_path / "one", ["beach"]), "has 1"),
        (tmp_path / "split", "splits, not scenes"),
        (tmp_path / "split" / "train", "fewer than two"),
    ]:
        with pytest.raises(StorylineError, match=message):
            database.train_scenes(folder)
