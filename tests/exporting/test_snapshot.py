import subprocess
import sys

import duckdb
import polars as pl
import pytest

from storyline import StorylineError
from storyline.database.migrations import definitions
from storyline.database.schema import stored_tables
from storyline.demo.generator import generate
from storyline.publishing.exporting.catalog import definitions_behind, public_macros, relations
from tests.exporting.samples import MACRO_CALLS, comparable, query

# The relations in which a path is cut down to its last part, or a private photo is not named.
CLEANED = {"builds", "photo_extras", "rejected_images", "rejected_rows"}


@pytest.fixture
def public(source):
    return {name: each for name, each in relations(source._reading()).items() if each.is_ours}


@pytest.fixture
def queries(source, public):
    assert public_macros(source._reading()).keys() == MACRO_CALLS.keys()
    return [*(f"FROM {name}" for name in public.keys() - CLEANED), *MACRO_CALLS.values()]


def test_it_has_every_public_relation_with_its_types_and_comments(snapshot, public, scratch):
    scratch.execute(f"ATTACH '{snapshot}' AS copied (READ_ONLY); USE copied")
    copied = relations(scratch)
    assert {name: copied[name] for name in public} == public
    assert "notes" not in copied
    assert all(macro.comment for macro in public_macros(scratch).values())


def test_its_relations_and_macros_give_the_source_s_rows(snapshot, source, queries):
    with duckdb.connect(snapshot, read_only=True) as connection:
        for text in queries:
            expected = source._reading().execute(text)
            assert comparable(connection.execute(text).fetchall()) == comparable(expected), text
    assert all(len(source.sql(call)) for call in MACRO_CALLS.values())


def test_duckdb_1_4_reads_the_snapshot_and_the_database(snapshot, source, queries, old_client):
    expected = [comparable(source._reading().execute(text)) for text in queries]
    for path in (snapshot, source.path):
        for text, rows, wanted in zip(queries, old_client(path, queries), expected, strict=True):
            assert comparable(rows) == wanted, text


def test_public_macros_read_no_internal_table(source, public):
    for name in definitions_behind(public_macros(source._reading()), public):
        assert definitions()[name].reads & stored_tables().keys() <= public.keys(), name


def test_the_pairs_of_a_group_s_members_are_not_written_out(database, tmp_path):
    database.load(generate(20).photos, topic="t")
    database.load(pl.DataFrame({"user_id": [f"u{n}" for n in range(1000)], "group_id": "g"}))
    assert database.export(tmp_path / "out.duckdb")["rows"].sum() < 10_000
    assert query(tmp_path / "out.duckdb", "SELECT count(*) FROM friendships").item() == 999_000


@pytest.mark.parametrize("read_only", [True, False])
def test_it_is_replaced_under_an_open_dashboard(source, tmp_path, read_only):
    path = tmp_path / "live.duckdb"
    source.export(path, table="topics")
    script = (
        f"import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only={read_only});"
        "print(flush=True); input(); print(len(held.sql('FROM topics')))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as dashboard:
        dashboard.stdout.readline()
        source.export(path, table="topics", topic="sea")
        assert dashboard.communicate("\n")[0].strip() == "2"
    assert query(path, "SELECT topic FROM topics").rows() == [("sea",)]


@pytest.mark.parametrize("addition", ["VIEW mine AS SELECT 1", "MACRO mine() AS 1"])
def test_a_snapshot_that_someone_added_to_is_kept(source, tmp_path, addition):
    path = tmp_path / "out.duckdb"
    source.export(path, table="topics")
    with duckdb.connect(path) as connection:
        connection.execute(f"CREATE {addition}")
    with pytest.raises(StorylineError, match="has been changed"):
        source.export(path, table="topics")
