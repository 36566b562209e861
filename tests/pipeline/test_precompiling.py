import os
import subprocess
import sys

import pytest

from storyline.pipeline.step import SOLVERS

BUILD = """
import sys
from numba.core import event
from storyline.demo.generator import generate
from storyline import connect

with connect(sys.argv[1], threads=2) as database, event.install_recorder("numba:compile") as seen:
    database.load(generate(400).photos, codeword="activity", topic="t")
    database.build()
    assert len(database.sql("FROM events WHERE has_order")) and len(database.sql("FROM moves"))
print(len(seen.buffer))
"""


@pytest.mark.slow
def test_a_first_build_leaves_all_compiling_to_its_children(tmp_path, request):
    compiled = subprocess.check_output(
        [sys.executable, "-c", BUILD, tmp_path / "first.duckdb"],
        cwd=request.config.rootpath,
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
    )
    assert int(compiled) == 0
    assert len(list(tmp_path.rglob("rehearsed-*"))) == len(SOLVERS)
