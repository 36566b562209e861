import signal
import sys
import time

import pytest

from storyline import StorylineError
from storyline.demo.generator import generate
from storyline.runtime.resources import Resources


@pytest.fixture
def impatient(cluster, monkeypatch):
    for name in ("CONNECT_SECONDS", "ANSWER_SECONDS"):
        monkeypatch.setattr(f"storyline.runtime.cluster.{name}", 2.0)
    return cluster


def test_a_missing_extra_is_named(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with (
        pytest.raises(StorylineError, match=r"\[cluster\]"),
        Resources(scheduler=cluster.address).executor(),
    ):
        pass


def test_a_stopped_scheduler_is_one_line(impatient, database, cli):
    database.load(generate(200).photos, topic="seaside", codeword="activity")
    database.close()
    impatient.scheduler.kill()
    impatient.scheduler.wait()
    outcome = cli("build", database.path, "--scheduler", impatient.address, fails=True)
    [line] = outcome.err.splitlines()
    assert line.startswith(f"Error: No Dask scheduler answers at {impatient.address}.")
    assert database.sql("FROM builds").is_empty()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL", "SIGSTOP"])
def test_jobs_fail_when_the_scheduler_stops_midway(impatient, stop, capfd):
    with Resources(scheduler=impatient.address).executor() as executor:
        job = executor.submit(time.sleep, 600)
        impatient.scheduler.send_signal(getattr(signal, stop))
        with pytest.raises(StorylineError, match="stopped answering"):
            job.result(timeout=120)
        with pytest.raises(StorylineError, match="stopped answering"):
            executor.submit(abs, 1).result(timeout=120)
    assert capfd.readouterr().err == ""


def test_jobs_fail_when_no_worker_comes(cluster, monkeypatch):
    monkeypatch.setattr("storyline.runtime.cluster.WORKER_SECONDS", 0)
    with (
        Resources(scheduler=cluster.address).executor() as executor,
        pytest.raises(StorylineError, match="has no workers"),
    ):
        executor.submit(abs, 1).result(timeout=120)


def test_other_code_on_the_cluster_is_refused(cluster):
    with cluster.client() as client:
        client.run_on_scheduler(
            exec, "import storyline.runtime.sources as s; s.source_digest = lambda: 'old'"
        )
    with (
        pytest.raises(StorylineError, match="does not run this release"),
        Resources(scheduler=cluster.address).executor(),
    ):
        pass
