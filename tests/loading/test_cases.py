"""Small invented files in the shapes that people really have, each with its right result."""

import json
import re
import shutil
from pathlib import Path

import pytest

from storyline import StorylineError
from tests.loading.helpers import load

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_case(name, request, tmp_path, monkeypatch):
    case = json.loads((CASES / name / "case.json").read_text(encoding="utf-8"))
    monkeypatch.chdir(shutil.copytree(CASES / name, tmp_path / "in"))
    if all(command == "load" for command, *_ in case["run"]):
        database = request.getfixturevalue("scratch")
        try:
            for _, source, *words in case["run"]:
                load(
                    database,
                    source,
                    **{k[2:]: v for k, v in zip(words[::2], words[1::2], strict=True)},
                )
        except StorylineError as error:
            assert re.search(case["refusal"], str(error), re.IGNORECASE)
            assert case.get("never_says", "\0") not in str(error)
            return
        rows = database.execute(case["query"])
    else:
        database, cli = request.getfixturevalue("database"), request.getfixturevalue("cli")
        for command, *words in case["run"]:
            cli(command, database.path, *words)
        rows = database.sql(case["query"]).rows()
    assert list(map(list, rows)) == case["rows"]
