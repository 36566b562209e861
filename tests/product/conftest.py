import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The folder of a finished demo, and what the demo printed."""
    folder = tmp_path_factory.mktemp("demo")
    command = [sys.executable, "-m", "storyline", "demo", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder, run.stdout
