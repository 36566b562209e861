"""The rules of the build hold for every file, and breaking one fails at once."""

import ast
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import networkx as nx
import pytest

from storyline.database import schema
from storyline.database.sqlfiles import Role, SqlFile, sql_files
from storyline.pipeline.plan import PlannedStep, in_order, needs_of, reads_of
from storyline.pipeline.step import Step
from storyline.runtime.sources import PACKAGE

MODULES = sorted({*PACKAGE.rglob("*.py"), *(PACKAGE / "loaders").rglob("*.py")})


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


def test_each_file_is_what_its_first_line_says(scratch):
    for name, file in sql_files().items():
        reads_of(name)
        kinds = {each.type.name for each in scratch.connection.extract_statements(file.text)}
        assert (kinds == {"SELECT"}) == (file.role in (Role.TABLE, Role.QUERY, Role.AUDIT)), name
        assert (name in scratch.tables) == (file.role is Role.TABLE), name
        if file.is_definition:
            assert f" {file.role.upper()} {name}" in file.text.replace("_internal.", "")


def test_each_file_is_used():
    named = {
        node.value
        for path in [*MODULES, *(PACKAGE.parent / "docs").glob("*.py")]
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant)
    }
    named |= {read for name in sql_files() for read in reads_of(name)}
    callable_ = [
        name
        for name, file in sql_files().items()
        if file.role in (Role.QUERY, Role.SCRIPT) and file.subject != "star"
    ]
    assert [name for name in callable_ if name not in named] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SELECT 1", "must start with"),
        ("-- role: query\nFROM photoz", r"inputs \['photoz'\], not \[\]"),
        ("-- role: query\n-- inputs: unread\nFROM photos", r"inputs \[\], not \['unread'\]"),
    ],
)
def test_a_file_that_breaks_a_rule_is_named(monkeypatch, text, message):
    with pytest.raises((LookupError, ValueError), match=f"faulty.sql.*{message}"):
        monkeypatch.setitem(sql_files(), "faulty", SqlFile("faulty", "tests", text))
        needs_of(["faulty"])


def test_a_step_that_breaks_a_rule_is_named():
    with pytest.raises(LookupError, match="named unencoded_fotos"):
        needs_of(["unencoded_fotos"])
    for steps, message in (
        ([Step("no_table")], "needs a table no_table"),
        ([Step("photos"), Step("loads", also_fills=("photos",))], "needs a table photos"),
        ([Step("photos", settings=("sede",))], "sede"),
    ):
        with pytest.raises(LookupError, match=message):
            in_order([PlannedStep(step, needs_of([])) for step in steps])


def test_stored_tables_are_whatever_the_migrations_leave(monkeypatch):
    later = "create table if not exists x (photo_id text); ALTER TABLE loads RENAME TO imports;"
    known = schema.migrations() | {999: later}
    monkeypatch.setattr(schema, "migrations", lambda: known)
    tables = schema.stored_tables.__wrapped__()
    assert tables["x"].columns == ["photo_id"]
    assert "imports" in tables
    assert "loads" not in tables


def test_packages_import_each_other_one_way():
    graph = nx.DiGraph(
        (path.relative_to(PACKAGE).parts[0], name.split(".")[1])
        for path in MODULES
        for name in imports(path)
        if name.startswith("storyline.")
    )
    assert [cycle for cycle in nx.simple_cycles(graph) if len(cycle) > 1] == []


def test_every_imported_package_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + [r for name in extras if name != "dev" for r in extras[name]]
    declared = {requirement.split(">")[0].split("[")[0].lower() for requirement in wanted}
    imported = {name.split(".")[0] for path in MODULES for name in imports(path)}
    providers = packages_distributions()
    assert [
        name
        for name in imported - sys.stdlib_module_names - {"storyline"}
        if not declared & {each.lower().replace("_", "-") for each in providers.get(name, [name])}
    ] == []


def test_fingerprints_follow_the_code_and_not_its_wording(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "storyline", ignore=lambda *_: ["__pycache__"])
    script = """if True:
        from storyline.pipeline.fingerprints import fingerprint
        from storyline.pipeline.plan import plan
        print({each.step.name: fingerprint(each) for each in plan()})"""

    def fingerprints():
        return ast.literal_eval(
            subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        )

    def edit(name, change):
        (copy / name).write_text(change((copy / name).read_text("utf-8")), "utf-8")

    original = fingerprints()
    for path in (copy / "sql").rglob("*.sql"):
        edit(path, lambda text: text.replace("\n    FROM ", " -- reworded\n\n from  "))
    edit("events/model.py", lambda text: text.replace('"""', '"""Reworded. ', 1) + "\n# More.\n")
    assert fingerprints() == original

    edit("events/model.py", lambda text: text + "LEAST_AFFINITY = 0.99\n")
    edit("sql/streams/new_stream_members.sql", lambda text: text.replace("24", "12"))
    edit("solvers/lasso/solve.py", lambda text: text + "TOLERANCE = 1\n")
    changed = {name for name, digest in fingerprints().items() if digest != original[name]}
    assert changed >= {"event_centres", "album_labels", "stream_members", "edge_coefficients"}
    assert not changed & {"photo_texts", "photo_images", "album_members"}
