import pytest

from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources
from tests.loading.prepared import database, empty_file  # noqa: F401


@pytest.fixture(scope="package")
def shared_scratch():
    with scratch_database(Resources(threads=1)) as opened:
        yield opened


@pytest.fixture
def scratch(shared_scratch):
    """Emptying a database is quicker than making one."""
    used = "SELECT table_name FROM duckdb_tables() WHERE estimated_size > 0 AND NOT temporary"
    for (name,) in shared_scratch.execute(used):
        shared_scratch.execute(f"TRUNCATE {shared_scratch.tables[name].path}")
    return shared_scratch
