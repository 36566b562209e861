import shutil

import pytest

from storyline import connect
from tests.maintenance.samples import PHOTOS, SETTINGS


@pytest.fixture(scope="session")
def built_path(tmp_path_factory):
    with connect(tmp_path_factory.mktemp("built") / "built.duckdb", threads=1) as database:
        database.load(PHOTOS, topic="t", codeword="activity")
        database.build(settings=SETTINGS)
    return database.path


@pytest.fixture
def built(built_path, tmp_path):
    """A copy of its own of one built topic."""
    with connect(shutil.copy(built_path, tmp_path), threads=1) as database:
        yield database
