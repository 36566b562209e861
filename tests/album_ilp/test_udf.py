import subprocess
import sys

import numpy as np
import pytest

from benchmarks.album_problems import DECODE, album_tables, generated_album
from storyline import StorylineError
from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources
from storyline.solvers.album.solve import solve
from tests.album_ilp.test_solver import brute_force, random_album

ARGUMENTS = {
    # On their own, unit 10 prefers event 7 and unit 30 prefers event 5.
    "affinities": "[(30, 5, .6, true), (10, 5, .5, true), (10, 7, .6, true), (30, 7, .5, true)]",
    "similarities": "NULL",
    "transitions": "NULL",
    "precedences": "NULL",
    "precedence_weight": "1",
    "solver": "'auto'",
    "time_limit": "10",
}


def decode(database, **changes):
    [(result,)] = database.execute(
        f"SELECT solve_album({', '.join((ARGUMENTS | changes).values())})"
    )
    return result


@pytest.mark.parametrize(
    ("changes", "events", "objective"),
    [
        ({}, [7, 5], 1.2),
        ({"similarities": "[(10, 0.3)]"}, [5, 5], 1.4),
        ({"similarities": "[(30, 0.3)]"}, [7, 5], 1.2),
        ({"transitions": "[(5, 7, 0.5), (6, 99, 9)]"}, [5, 7], 1.5),
        ({"precedences": "[(5, 7, 1)]", "precedence_weight": "0.25"}, [5, 7], 1.25),
        ({"precedences": "[(5, 7, 1)]", "precedence_weight": "0"}, [7, 5], 1.2),
        (
            {"affinities": "[(10, 5, 1, false), (30, 7, 1, true)]", "transitions": "[(5, 7, 1)]"},
            [5, 7],
            2,
        ),
        (
            {"affinities": "[(10, 7, 1, true), (30, 5, 0.1, true)]", "similarities": "[(10, 0.5)]"},
            [7, 7],
            1.5,
        ),
    ],
)
def test_each_term_counts(scratch, changes, events, objective):
    result = decode(scratch, **changes)
    assert result["labels"] == [{"unit": 10, "event": events[0]}, {"unit": 30, "event": events[1]}]
    assert result["objective"] == pytest.approx(objective)
    assert (result["status"], result["gap"]) == ("optimal", 0)


def test_an_album_without_affinities_gives_null(scratch):
    assert decode(scratch, affinities="NULL") is None
    rows = scratch.execute("""
        SELECT solve_album(a, NULL, t, NULL, 1, 'highs', 10).objective
        FROM (VALUES ([], NULL), ([(1, 1, 2.0, true), (2, 1, 0.0, true)], [(1, 1, 1.0)]),
                     (NULL, []), ([(1, 1, 2.0, true), (2, 1, 0.0, true)], [(1, 1, 3.0)])
        ) AS albums (a, t)""")
    assert rows == [(None,), (3,), (None,), (5,)]


def test_a_list_of_albums_gives_what_each_gives_alone(scratch):
    albums = f"[(4, {ARGUMENTS['affinities']}, NULL, w) for w in [0, 1]] || [(9, NULL, NULL, 1)]"
    [(solved,), (nothing,)] = scratch.execute(f"""
        SELECT solve_album_batch(albums, NULL, [(5, 7, 1)], 'auto', 10)
        FROM (VALUES ({albums}), (NULL)) AS batches (albums)""")
    assert ([each["album"] for each in solved], solved[2]["solution"], nothing) == (
        [4, 4, 9],
        None,
        [],
    )
    for weight in (0, 1):
        alone = decode(scratch, precedences="[(5, 7, 1)]", precedence_weight=str(weight))
        assert solved[weight]["solution"] | {"seconds": 0} == alone | {"seconds": 0}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"affinities": "[(1, 1, -1, true)]"}, "score of affinities must be"),
        ({"affinities": "[(1, 1, 'nan'::DOUBLE, true)]"}, "score of affinities must be"),
        ({"transitions": "[(1, 1, 'inf'::DOUBLE)]"}, "score of transitions must be"),
        ({"affinities": "[(1, NULL, 1, true)]"}, "whose event is NULL"),
        ({"precedences": "[NULL]"}, "whose source is NULL"),
        ({"affinities": "[(1, 1, 1, true), (1, 1, 0, true)]"}, "event twice"),
        ({"precedences": "[(1, 2, 1), (1, 2, 1)]"}, "pair of events twice"),
        ({"similarities": "[(10, 1), (10, 1)]"}, "unit twice"),
        ({"similarities": "[(99, 1)]"}, "a unit that affinities lacks"),
        ({"affinities": "[(1, k, 1, true) for k in range(1001)]"}, "1,000 events"),
        ({"precedence_weight": "NULL"}, "precedence_weight must be"),
        ({"solver": "'high'"}, "Try 'highs'"),
        ({"time_limit": "0"}, "time_limit must be"),
    ],
)
def test_bad_input_is_named(scratch, changes, message):
    with pytest.raises(StorylineError, match=message):
        decode(scratch, **changes)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_of_shuffled_rows_equals_the_solver(threads):
    albums = [generated_album(seed, 5 + seed % 60, dense=seed % 9 == 0) for seed in range(90)]
    albums[::4] = [each._replace(temporal=each.temporal & False) for each in albums[::4]]
    random = np.random.default_rng(threads)
    tables = {
        name: table.take(random.permutation(len(table)))
        for name, table in album_tables(albums).items()
    }
    with scratch_database(Resources(threads)) as database, database.registered(**tables):
        rows = database.execute(DECODE, time_limit=60)
    for album, (result,) in zip(albums, rows, strict=True):
        expected = solve(album, "highs", 60)
        assert result["objective"] == pytest.approx(expected.objective)
        assert [label["event"] for label in result["labels"]] == expected.labels.tolist()


def test_albums_without_order_equal_brute_force_and_break_ties_as_the_solver_does(scratch):
    albums = [random_album(seed, 1 + seed % 6, 3, temporal=0, levels=3) for seed in range(200)]
    with scratch.registered(**album_tables(albums)):
        rows = scratch.execute(DECODE, time_limit=60)
    for album, (result,) in zip(albums, rows, strict=True):
        assert result["objective"] == pytest.approx(brute_force(album))
        labels = [label["event"] for label in result["labels"]]
        assert labels == solve(album, "highs", 60).labels.tolist()


def test_albums_without_order_need_no_compiler(request):
    program = """
import sys
from storyline.database.files import scratch_database
from storyline.runtime.resources import Resources
with scratch_database(Resources(1)) as database:
    database.execute("SELECT solve_album([(1, 1, 1, false)], NULL, NULL, NULL, 1, 'auto', 10)")
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=request.config.rootpath)
