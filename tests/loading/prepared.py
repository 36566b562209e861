"""Copying an empty database is much quicker than making one."""

import shutil

import pytest

from storyline import connect
from storyline.database.files import create_database
from storyline.runtime.resources import Resources


@pytest.fixture(scope="package")
def empty_file(tmp_path_factory):
    create_database(path := tmp_path_factory.mktemp("empty") / "empty.duckdb", Resources())
    return path


@pytest.fixture
def database(empty_file, tmp_path):
    with connect(shutil.copy(empty_file, tmp_path / "test.duckdb")) as connected:
        yield connected
