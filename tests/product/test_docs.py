"""The manual's examples run, its links lead somewhere, and it names every command and option."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from storyline import connect
from storyline.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```(sh|python|sql)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_shell(script, cli):
    """Plain storyline commands run in this process, which is much quicker."""
    lines = [shlex.split(line, comments=True) for line in script.splitlines() if "\\" not in line]
    if re.search(r"[|<>$\\]", script) or any(
        words[:1] not in ([], ["storyline"]) for words in lines
    ):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path}, check=True)
    else:
        for words in filter(None, lines):
            cli(*words[1:])


@pytest.mark.parametrize("page", filter(examples, PAGES), ids=lambda page: page.name)
def test_examples_run(page, demo, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(shutil.copytree(demo[0], tmp_path / "copy"))
    namespace = {}
    for language, code in examples(page):
        if language == "python":
            exec(code, namespace)
            for value in namespace.values():
                if isinstance(value, type(connect("demo.duckdb"))):
                    value.close()
        elif language == "sql":
            with connect("demo.duckdb") as database:
                assert not database.sql(code).is_empty(), code
        else:
            run_shell(code, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_and_option_has_help_and_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name, command in get_command(app).commands.items():
        assert command.help
        assert f"storyline {name}" in manual
        for parameter in command.params:
            assert parameter.help, (name, parameter.name)
            assert parameter.param_type_name != "option" or parameter.opts[0] in manual


def test_the_settings_page_is_current():
    generator = runpy.run_path(ROOT / "docs/generate_settings.py")
    assert generator["page"]() == generator["PAGE"].read_text("utf-8"), "run `make docs`"
