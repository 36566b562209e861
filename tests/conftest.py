import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from storyline import connect
from storyline.cli import main
from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and "STORYLINE_SLOW" not in os.environ:
        pytest.skip("STORYLINE_SLOW is not set")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public evaluation data; tests that need it are skipped without it."""
    if "STORYLINE_DATA" not in os.environ:
        pytest.skip("STORYLINE_DATA is not set")
    return Path(os.environ["STORYLINE_DATA"])


@pytest.fixture
def scratch():
    with scratch_database(Resources()) as database:
        yield database


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capfd):
    """Runs the command line in this process. Expects success unless `fails` is set."""

    def run(*arguments, fails=False):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        outcome = Outcome(stop.value.code or 0, *capfd.readouterr())
        assert bool(outcome.code) == fails, outcome.err
        return outcome

    return run


@pytest.fixture
def database(tmp_path):
    """A connection to a file that does not exist yet."""
    with connect(tmp_path / "test.duckdb") as connected:
        yield connected
