import re
import shlex

import pytest

from storyline.demo.generator import generate


@pytest.mark.slow
def test_the_demo_finds_its_story_and_its_queries_run(demo, cli, monkeypatch):
    folder, printed = demo
    found, planted, extra = map(
        int, re.search(r"(\d+) of the (\d+) planted .* (\d+) that", printed).groups()
    )
    assert 2 * found / (found + extra + planted) >= 0.9
    monkeypatch.chdir(folder)
    queries = [shlex.split(line)[1:] for line in printed.splitlines() if " sql " in line]
    assert len(queries) == 3
    for query in queries:
        assert len(cli(*query).out.splitlines()) > 2


def test_the_demo_overwrites_nothing_but_its_own(tmp_path, cli):
    (tmp_path / "photos.csv").write_text("mine")
    assert "not the demo's" in cli("demo", tmp_path, fails=True).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_generator_is_seeded_and_exact():
    assert generate(777, seed=3).photos.equals(generate(777, seed=3).photos)
    assert generate(777, seed=3).photos["photo_id"].n_unique() == 777
