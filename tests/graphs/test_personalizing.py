import shutil
from itertools import combinations

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import connect
from tests.graphs.outings import build, crowd, moves, outings
from tests.results import assert_sound


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """From A, most go to B in July; a circle of friends goes to C, in December and elsewhere."""
    many = outings(*crowd(60, 12, "AB"), *crowd(9, 12, "XY")).with_columns(
        pl.col("taken_at").dt.replace(year=1990 + pl.int_range(pl.len()) // 2 % 30, month=7),
        lat=50.0,
        lon=179.0,
    )
    few = outings(*crowd(4, 12, "AC", "friend")).with_columns(
        pl.col("taken_at").dt.replace(month=12), lat=50.0, lon=179.999
    )
    path = tmp_path_factory.mktemp("town") / "town.duckdb"
    with connect(path) as database:
        database.load(friendships(*(f"friend{number}" for number in range(4))))
        build(database, pl.concat([many, few]), branch_share=0.1, place_bandwidth=5)
    return path


@pytest.fixture
def database(town, tmp_path):
    with connect(shutil.copy(town, tmp_path)) as copy:
        yield copy


def friendships(*users):
    pairs = pl.DataFrame(list(combinations(users, 2)), ["user_a", "user_b"], orient="row")
    return pairs.with_columns(weight=1.0)


@pytest.mark.parametrize(
    "options", [{"for_user": "friend0"}, {"month": "January"}, {"near": "50, -179.999"}]
)
def test_each_kernel_brings_out_its_branch_and_keeps_the_rest(database, options):
    assert moves(database) == {("A", "B"), ("X", "Y")}
    edges = database.personalize(**options)
    assert moves(database, relation="personal_edges") == {("A", "B"), ("A", "C"), ("X", "Y")}
    assert edges.filter(minute=720, target="C")["move_probability"].item() > 0.25
    assert_sound(database)


def test_a_user_without_friends_gets_the_crowds_graph(database, caplog):
    collective = database.sql("FROM storyline_edges ORDER BY minute, lag, source_id, target_id")
    assert_frame_equal(database.personalize(for_user="u3").select(collective.columns), collective)
    assert "no friends" in caplog.text


def test_graphs_are_replaced_and_removed_one_by_one(database):
    sizes = [len(database.personalize(month=month)) for month in (12, 7, "dec")]
    assert len(database.sql("FROM personal_edges")) == sizes[0] + sizes[1]
    assert database.personalize(month=12, remove=True).is_empty()
    assert database.sql("SELECT month, count(*) FROM personal_edges GROUP BY month").rows() == [
        (7, sizes[1])
    ]
    assert database.build().is_empty()


def test_builds_refresh_stored_graphs(database):
    database.personalize(for_user="u3")
    database.load(friendships("u3", "friend0", "friend1"))
    database.build()
    assert ("A", "C") in moves(database, relation="personal_edges")
    database.load(outings(*crowd(5, 9, "PQ", "late")), topic="walks", codeword="place")
    database.build()
    assert ("P", "Q") in moves(database, relation="personal_edges")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "give --for-user"),
        (["--for-user", "nobody"], "no user 'nobody'"),
        (["--month", "13"], "1 to 12"),
        (["--near", "95,3"], "LAT,LON"),
        (["--near", "55,9,-3,1"], "LAT,LON"),
        (["--month", "3", "--remove"], "No such graph"),
    ],
)
def test_the_command_names_bad_options(cli, database, options, message):
    assert message in cli("personalize", database.path, *options, fails=True).err
