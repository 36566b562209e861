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

from storyline import Storyline, connect
from storyline.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = ROOT / "tests" / "upgrades" / "released_examples.md"


def examples(page):
    return re.findall(r"^```(sh|python|sql)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_shell(script, cli):
    """Plain storyline commands run in this process, which is much quicker."""
    lines = list(filter(None, script.splitlines()))
    if re.search(r"[|<>$\\]", script) or not all(line.startswith("storyline ") for line in lines):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path}, check=True)
    else:
        for line in lines:
            cli(*shlex.split(line, comments=True)[1:])


def marked(page):
    is_first = page.stem in ("README", "tutorial", "cookbook", "querying", RELEASED.stem)
    return pytest.param(page, id=page.name, marks=[] if is_first else [pytest.mark.slow])


@pytest.mark.parametrize("page", [marked(page) for page in [*PAGES, RELEASED] if examples(page)])
def test_examples_run(page, demo, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(shutil.copytree(demo[0], tmp_path / "copy"))
    namespace = {}
    for language, code in examples(page):
        if language == "python":
            exec(code, namespace)
            for value in namespace.values():
                if isinstance(value, Storyline):
                    value.close()
        elif language == "sql":
            with connect("demo.duckdb") as database:
                assert "rejected_" in code or not database.sql(code).is_empty(), code
        else:
            run_shell(code, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_and_option_has_help_and_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    commands = get_command(app).commands
    parameters = [each for command in commands.values() for each in command.params]
    assert all(each.help for each in [*commands.values(), *parameters])
    names = [f"storyline {name}" for name in commands]
    names += [each.opts[0] for each in parameters if each.param_type_name == "option"]
    assert [name for name in names if name not in manual] == []


def test_the_settings_page_is_current():
    generator = runpy.run_path(ROOT / "docs/generate_settings.py")
    assert generator["page"]() == generator["PAGE"].read_text("utf-8"), "run `make docs`"
