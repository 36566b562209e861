import json
import os
import subprocess
import sys

import pytest

from storyline import StorylineError, connect

PROGRAM = """
import json
from storyline.runtime.resources import Resources

def counts():
    import cv2, numpy, pyarrow, sklearn.cluster, threadpoolctl
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    return [cv2.getNumThreads(), pyarrow.cpu_count(), *pools]

before = counts() if {preloaded} else None
with Resources(threads=1).limiting_libraries():
    during = counts()
print(json.dumps([before, during, counts()]))
"""


@pytest.mark.parametrize("preloaded", [False, True])
def test_libraries_keep_to_the_limit(preloaded, request):
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM.format(preloaded=preloaded)],
        cwd=request.config.rootpath,
        env=os.environ | {"OMP_NUM_THREADS": "2", "OPENCV_FOR_THREADS_NUM": "2"},
    )
    before, during, after = json.loads(output)
    assert len(during) > 3
    assert set(during) == {1}
    if preloaded:
        assert after == before != during


def test_no_threads_is_refused(tmp_path):
    with pytest.raises(StorylineError, match="at least 1"):
        connect(tmp_path / "test.duckdb", threads=0)


LIMITED = """
import os, polars, storyline
from storyline import loaders

def report(database, *_arguments):
    [limits] = database.execute(
        "SELECT current_setting('threads'), parse_formatted_bytes(current_setting('max_memory'))"
    )
    print(*limits, database.executor._max_workers, os.environ["OMP_NUM_THREADS"])

loaders.load_sources = report
storyline.connect("absent.duckdb").load(polars.DataFrame(), dry_run=True)
"""


def test_the_defaults_keep_to_what_the_process_is_allowed(request):
    """DuckDB reads a batch job's limits where it reads a container's."""
    limits = {"SLURM_CPUS_ON_NODE": "1", "SLURM_MEM_PER_NODE": "600", "OMP_NUM_THREADS": "2"}
    output = subprocess.check_output(
        [sys.executable, "-c", LIMITED], cwd=request.config.rootpath, env=os.environ | limits
    )
    threads, memory, jobs, libraries = map(int, output.split())
    assert (threads, jobs) == (1, 1) and memory <= 600e6
    assert libraries == 1 or len(os.sched_getaffinity(0)) == 1


@pytest.mark.parametrize(
    "first", ["storyline.runtime.compiling, numba", "numba, storyline.runtime.compiling"]
)
def test_kernels_compile_where_no_cache_can_be_written(tmp_path, request, first):
    # A file in the way stops root too.
    (tmp_path / "__pycache__").touch()
    program = f"import {first}\nprint(numba.njit(cache=True)(lambda x: x + 1)(1))"
    program += "\nimport os; assert not any('NUMBA' in name for name in os.environ)"
    (tmp_path / "kernel.py").write_text(program)
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], tmp_path / "__pycache__")
    environment = {**places, "PYTHONPATH": request.config.rootpath}
    output = subprocess.run(
        [sys.executable, tmp_path / "kernel.py"], env=environment, capture_output=True, text=True
    )
    assert (output.stdout, output.stderr) == ("2\n", "")
