import shutil

import pytest

from storyline import connect
from storyline.demo.generator import generate


@pytest.fixture(scope="session")
def built_seaside(tmp_path_factory):
    """A file with a generated story, its friend circles and its seasons. Not to be written."""
    path = tmp_path_factory.mktemp("recommending") / "seaside.duckdb"
    dump = generate(8000, users=200)
    with connect(path) as database:
        photos = dump.photos.select("photo_id", "user_id", "taken_at", "album_id", "activity")
        database.load(photos, topic="seaside", codeword="activity")
        database.load(dump.friendships)
        database.build()
    return path


@pytest.fixture(scope="module")
def seaside(built_seaside, tmp_path_factory):
    """A module's own copy of it."""
    with connect(shutil.copy(built_seaside, tmp_path_factory.mktemp("copy"))) as database:
        yield database
