import logging
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from tests.results import assert_same_results, results
from tests.small_topics import FEWEST_TOPICS, small_topics

JOBS = ["describe", "solve_targets", "solve_batch"]

# Runs in each worker. The first to start a job of the given kind dies at once, with no goodbye.
DOOM = """
import os
from distributed import Worker

class Doom:
    def transition(self, key, start, finish, **_):
        if finish == "executing" and key.startswith({job!r}) and not os.path.exists({grave!r}):
            os.mkdir({grave!r})
            os._exit(9)

[worker] = Worker._instances
worker.plugins["doom"] = Doom()
"""


def everything(database):
    others = {
        "features": database.sql("FROM features ORDER BY photo_id, descriptor"),
        "solutions": database.sql("SELECT * EXCLUDE (seconds) FROM album_solutions ORDER BY ALL"),
    }
    return results(database) | others


def assert_same(found, expected):
    assert all(len(frame) for frame in expected.values())
    assert_same_results(found, expected)
    for name in ("features", "solutions"):
        assert_frame_equal(found[name], expected[name])


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    photos = generate(600).photos.with_columns(
        image_path=pl.format("{}-{}.jpg", "activity", pl.int_range(pl.len()) % 2)
    )
    for seed, (activity, name) in enumerate(
        photos["activity", "image_path"].unique().sort("*").rows()
    ):
        (folder / name).write_bytes(draw(activity, seed))
    photos.write_csv(folder / "photos.csv", datetime_format="%F %T")
    with connect(folder / "loaded.duckdb") as database:
        database.load(folder / "photos.csv", topic="seaside", codeword="activity")
    return database.path


@pytest.fixture(scope="module")
def local(loaded):
    with connect(shutil.copy(loaded, loaded.with_name("local.duckdb"))) as database:
        database.build()
        return everything(database)


@pytest.fixture
def build_there(cluster, loaded, database, monkeypatch):
    # Small jobs, so that every worker gets albums.
    monkeypatch.setattr("storyline.solvers.udfs.solve_album.JOB_SIZE", 1000)
    monkeypatch.setattr("storyline.solvers.lasso.solve.CANDIDATES_PER_JOB", 10)

    def build():
        shutil.copy(loaded, database.path)
        database.build(scheduler=cluster.address)
        return everything(database)

    return build


@pytest.mark.slow
def test_two_workers_give_the_local_result_also_when_one_is_killed(cluster, build_there, local):
    workers = cluster.add_workers("first", "second")
    assert_same(build_there(), local)
    with cluster.client() as client:
        kinds = client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.task_prefixes))
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert set(JOBS) <= set(kinds)
    assert len(executed) == 2
    assert all(executed.values())

    with cluster.client() as client:
        client.run(exec, DOOM.format(job="solve_batch", grave=str(cluster.folder / "grave")), {})
    assert_same(build_there(), local)
    assert {worker.poll() for worker in workers} == {None, 9}


def test_two_workers_find_places_and_build_small_topics_as_this_machine_does(
    cluster, database, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "storyline")
    database.load(small_topics())
    with connect(shutil.copy(database.path, database.path.with_name("here.duckdb"))) as here:
        caplog.clear()
        here.build()
        messages, expected = sorted(caplog.messages), results(here)

    cluster.add_workers("first", "second")
    monkeypatch.setattr(FEWEST_TOPICS, 2)
    caplog.clear()
    database.build(scheduler=cluster.address)
    assert sorted(caplog.messages) == messages
    assert_same_results(results(database), expected)
    with cluster.client() as client:
        kinds = client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.task_prefixes))
    assert {"find_places", "build_group"} < set(kinds)
