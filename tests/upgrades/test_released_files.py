"""A database of each released format opens whole, and the next build keeps what users gave it."""

import lzma
from pathlib import Path

import duckdb
import pytest
from polars.testing import assert_frame_equal

from storyline import connect
from storyline.database import migrations
from tests.results import assert_sound

RELEASED = sorted(Path(__file__).parent.glob("*.duckdb.xz"))
# What a build could not make again, and the results that can be read until one runs.
KEPT = dict.fromkeys(
    "photos photo_topics photo_extras loads rejected_rows friendships thumbnails evaluations "  # noqa: SIM905
    "my_notes builds streams photo_codewords photo_events".split(),
    "*",
) | {"codewords": "* EXCLUDE (lat, lon)", "events": "* EXCLUDE (usual_position)"}
GIVEN_NAMES = {"The Sands", "Busiest", "Highlight"}
COLUMNS = "SELECT table_name, column_name FROM information_schema.columns"
NAMES = "SELECT label FROM codewords UNION SELECT name FROM events"


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def released(request, tmp_path):
    path = tmp_path / "released.duckdb"
    path.write_bytes(lzma.decompress(request.param.read_bytes()))
    return path


def test_it_opens_whole_and_names_survive_the_next_build(released, cli):
    with duckdb.connect(released, read_only=True) as old:
        before = {
            name: old.sql(f"SELECT {KEPT[name]} FROM {name} ORDER BY ALL").pl() for name in KEPT
        }
        public = old.sql(f"{COLUMNS} WHERE table_schema = 'main'").fetchall()
    database = connect(released)
    for name, rows in before.items():
        columns = ", ".join(f'"{column}"' for column in rows.columns)
        assert_frame_equal(database.sql(f"SELECT {columns} FROM {name} ORDER BY ALL"), rows)
    assert set(public) <= set(database.sql(COLUMNS).rows())
    assert_sound(database)

    for command in (["sql", released, "FROM codewords"], ["check", released]):
        assert "not up to date with this release" in cli(*command).err
    assert "fitting events again: this release" in cli("build", released).err
    assert set(database.sql(NAMES)[:, 0]) >= GIVEN_NAMES
    assert set(database.status()["state"]) == {"fresh"}
    assert database.status("raw")["settings"].item() == "stream_gap=6"
    assert database.sql("SELECT DISTINCT month FROM personal_edges").item() == 7
    assert len(database.sql("FROM my_moves")) > 0
    assert_sound(database)


def test_users_own_objects_step_aside_for_new_ones(released, cli):
    with duckdb.connect(released) as old:
        old.execute("""
            DROP VIEW transition_counts; CREATE TABLE transition_counts AS SELECT 1 AS mine;
            DROP VIEW album_solutions; CREATE VIEW album_solutions AS SELECT 2 AS mine;
            DROP MACRO TABLE typical_story; CREATE MACRO typical_story(a) AS TABLE SELECT a AS mine;
            CREATE VIEW retired AS SELECT 4; CREATE MACRO folded(a) AS a + 1;
        """)
    # As if the release had not had those three, and had had one that this one lacks.
    with pytest.MonkeyPatch.context() as patch:
        edit = """UPDATE _internal.installed_definitions SET names = ['retired'] || list_filter(
            names, lambda n: n NOT IN ('transition_counts', 'album_solutions', 'typical_story'))"""
        known = migrations.migrations()
        patch.setattr(migrations, "migrations", lambda: known | {9: known[9] + edit})
        assert "yours is now called typical_story_own" in cli("status", released).err
    mine = """FROM transition_counts_own UNION ALL FROM album_solutions_own
        UNION ALL FROM typical_story_own(3) UNION ALL SELECT folded(3) ORDER BY ALL"""
    with connect(released) as database:
        assert database.sql(mine)["mine"].to_list() == [1, 2, 3, 4]
        assert "solver" in database.sql("FROM album_solutions").columns
        assert "retired" not in database.sql("SHOW TABLES")["name"]
