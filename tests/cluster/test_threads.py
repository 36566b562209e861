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
