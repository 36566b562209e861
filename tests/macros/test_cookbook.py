"""Runs each recipe on the demo's story, and checks its answer against what was planted."""

import re
import shlex
from contextlib import chdir
from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest

from storyline import connect
from storyline.cli import main
from storyline.demo.generator import generate
from storyline.demo.stories import SEASIDE

PAGE = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
DUMP = generate()
PHOTOS = DUMP.photos.sort("taken_at")
CHECKS = {}


def answer_to(question):
    return lambda check: CHECKS.setdefault(question, check)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    found = {}
    with chdir(tmp_path_factory.mktemp("cookbook")), connect("demo.duckdb") as database:
        generate(60, seed=1).photos.write_csv("unseen.csv", datetime_format="%F %T")
        database.load(DUMP.photos, topic="seaside", codeword="activity")
        database.load(DUMP.friendships)
        database.build()
        for question, text in RECIPES.items():
            database.close()
            for command in re.findall(r"^storyline (.*)", text, re.MULTILINE):
                with pytest.raises(SystemExit, match="0"):
                    main(shlex.split(command))
            [query] = re.findall(r"```sql\n(.*?)```", text, re.DOTALL)
            found[question] = database.sql(query)
    return found


@pytest.mark.parametrize("question", RECIPES)
def test_recipe(answers, question):
    assert len(answers[question]) > 0
    CHECKS[question](answers[question])


def people_by_activity(photos):
    return dict(photos.group_by("activity").agg(pl.col("user_id").n_unique()).rows())


@answer_to("What is the usual outing?")
def _(rows):
    assert rows["label"][0] == "station"
    assert set(pairwise(rows["label"])) <= SEASIDE.edges


@answer_to("What follows the beach at 7 pm?")
def _(rows):
    assert set(rows["target"]) == {"bonfire", "cafe", "surfing"}


@answer_to("Where does an afternoon at the harbour lead?")
def _(rows):
    assert (rows["label"][0], rows["label"][-1]) == ("harbour", "fireworks")
    assert set(pairwise(rows["label"])) <= SEASIDE.edges


@answer_to("Which photos show each stop?")
def _(rows):
    shown = rows.join(PHOTOS, on="photo_id")
    assert len(shown) >= 4
    assert shown["label"].equals(shown["activity"])


@answer_to("Which routes do people take?")
def _(rows):
    assert rows["stops"][0][0] == "station"
    assert rows["coverage"].is_sorted() and rows["coverage"][-1] > 0.8


@answer_to("In which months is the main route taken?")
def _(rows):
    assert len(rows) >= 6 and rows["people"].sum() >= 30


@answer_to("What is each place like?")
def _(rows):
    assert dict(rows["label", "users"].rows()) == people_by_activity(PHOTOS)
    hours = dict(rows["label", "busiest_hour"].rows())
    assert hours["station"] < 18 <= hours["sunset"] <= hours["fireworks"]
    # The generator spreads a visit's photos over half an hour.
    assert rows["min_stay_minutes"].median() <= 30 <= rows["max_stay_minutes"].median()


@answer_to("How does the evening differ from the rest of the day?")
def _(rows):
    assert rows["source", "target"].row(0) in SEASIDE.evening_edges


@answer_to("How do flows change with the season?")
def _(rows):
    # The seasons lean at every second scene.
    assert set(rows["source"]) <= {scene.name for scene in SEASIDE.scenes[1::2]}


@answer_to("Where do visitors go, and where do locals?")
def _(rows):
    assert rows["of_visitors"].sum() == pytest.approx(1)
    assert rows["of_locals"].is_null().all()


@answer_to("How many of the people are locals?")
def _(rows):
    days = PHOTOS.group_by("user_id").agg(days=pl.col("taken_at").dt.date().n_unique())["days"]
    assert dict(rows.rows()) == {False: (days < 5).sum()}


@answer_to("What did the new dump change?")
def _(rows):
    assert set(rows["group_users"]) == {generate(60, seed=1).photos["user_id"].n_unique()}


@answer_to("Where do outings end?")
def _(rows):
    assert set(rows["label"][:2]) == {each.name for each in SEASIDE.scenes if not each.branches}


@answer_to("Where do stories branch?")
def _(rows):
    sources = [source for source, _target in SEASIDE.edges]
    forks = {source for source in sources if sources.count(source) > 1}
    assert set(rows.filter(pl.col("ways") > 1.5)["source"]) == forks


@answer_to("In what order do events usually come?")
def _(rows):
    assert re.search("station|train", rows["name"][0].lower())
    assert "firework" in rows["name"][-1].lower()
    assert rows["precedes_next"].mean() > 0.5


@answer_to("Which albums skip an event?")
def _(rows):
    skipping = set(rows.filter(pl.col("skipped").str.contains("(?i)cafe|coffee|cake"))["album_id"])
    albums = PHOTOS.group_by("album_id").agg(pl.len(), went=(pl.col("activity") == "cafe").any())
    expected = set(albums.filter(pl.col("len") >= 5, went=False)["album_id"])
    assert len(skipping & expected) > 0.8 * len(skipping | expected)


@answer_to("How long does an event last?")
def _(rows):
    # The generator spreads a visit's photos over half an hour.
    assert 10 <= rows["median_minutes"].median() <= 30


@answer_to("Who is closest to one user?")
def _(rows):
    assert [int(user[-1]) % 2 for user in rows["user_id"]] == [1] * 5


@answer_to("How does one user's graph differ from everyone's?")
def _(rows):
    # Their circle of friends leans to the harbour.
    harbour = rows.filter(source="station", target="harbour")
    assert harbour["theirs"].item() > harbour["everyones"].item() + 0.1


@answer_to("What do two topics share?")
def _(rows):
    assert set(rows["source", "target"].rows()) <= SEASIDE.edges
