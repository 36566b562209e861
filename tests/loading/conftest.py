import pytest

from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources


@pytest.fixture(scope="package")
def shared_scratch():
    with scratch_database(Resources(threads=1)) as database:
        yield database


@pytest.fixture
def scratch(shared_scratch):
    """Emptying a database is quicker than making one."""
    for table in shared_scratch.tables.values():
        shared_scratch.execute(f"TRUNCATE {table.path}")
    return shared_scratch
