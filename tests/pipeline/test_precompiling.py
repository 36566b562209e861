import os
import shutil
import subprocess
import sys

import pytest

from storyline.pipeline.step import SOLVERS
from storyline.runtime.sources import PACKAGE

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


def test_solvers_load_where_no_cache_is_writable_and_the_environment_stays_as_it_was(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "storyline", ignore=lambda *_: ["__pycache__"])
    # A file in a folder's place stops root too.
    for blocked in (copy / "solvers/lasso/__pycache__", tmp_path / "home"):
        blocked.touch()
    script = """if True:
        import os, storyline.solvers.lasso.moments as moments
        print(moments.multiply.stats.cache_path, [n for n in os.environ if "NUMBA" in n])"""
    variables = {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=variables)
    assert printed.startswith(bytes(tmp_path / "storyline-"))
    assert printed.strip().endswith(b"[]")
