import shutil

import polars as pl
import pytest

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.pipeline import build
from tests.results import assert_same_results, assert_sound, results

PHOTOS = generate(600).photos


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with connect(tmp_path_factory.mktemp("built") / "built.duckdb") as database:
        database.load(PHOTOS, topic="t")
        database.build()
        return database


@pytest.fixture
def built(original, database):
    shutil.copy(original.path, database.path)
    return database


def test_nothing_is_stale_after_a_build_or_a_repeated_load(built):
    built.load(PHOTOS, topic="t")
    assert built.status()["state"].to_list() == ["fresh"]
    assert built.build().is_empty()


def test_a_setting_rebuilds_what_depends_on_it_and_no_more(built, tmp_path):
    steps = set(built.build(settings={"stream_gap": "45m"})["step"])
    assert {"stream_members", "stream_visits"} <= steps
    assert not steps & {"photo_texts", "codeword_centres", "photo_codes", "event_centres"}
    fresh = connect(tmp_path / "fresh.duckdb")
    fresh.load(PHOTOS, topic="t")
    fresh.build(settings={"stream_gap": 0.75})
    assert_same_results(results(built), results(fresh))
    assert set(built.build(settings={"stream_gap": None})["step"]) == steps


def test_every_refit_says_why(built, cli):
    assert "fitting events again: you asked" in cli("build", built.path, "--refit").err
    said = cli("build", built.path, "--set", "events=9").err
    assert "fitting events again: the setting events has changed" in said
    assert "codewords" not in said


def test_readers_are_told_of_other_code_only_where_it_matters(built, cli):
    built.sql("UPDATE _internal.topic_settings SET built_by = 'reworded comments'", write=True)
    assert cli("sql", built.path, "FROM events").err == ""
    built.sql(
        "UPDATE _internal.build_steps SET definition = '{}' WHERE step = 'stream_visits'",
        write=True,
    )
    for command, *rest in (["sql", "FROM events"], ["export", built.path.with_name("out")]):
        assert "not up to date with this release" in cli(command, built.path, *rest).err
    assert "again" not in cli("build", built.path).err
    assert cli("sql", built.path, "FROM events").err == ""


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"stream_gp": 2}, "'stream_gap'"), ({"stream_gap": "soon"}, "stream_gap=soon")],
)
def test_a_bad_setting_is_named(built, settings, message):
    with pytest.raises(StorylineError, match=message):
        built.build(settings=settings)


def test_new_photos_are_announced_then_encoded_with_the_same_model(built, cli):
    before = built.sql("SELECT codeword_id, label FROM codewords ORDER BY ALL")
    built.load(generate(60, seed=1).photos, topic="t")
    assert "not up to date" in cli("sql", built.path, "FROM storyline_edges LIMIT 1").err
    assert built.status()["state"].to_list() == ["stale"]
    assert not {"codeword_centres", "event_centres"} & set(built.build()["step"])
    assert built.sql("SELECT codeword_id, label FROM codewords ORDER BY ALL").equals(before)
    assert built.sql("SELECT count(*) FROM photo_events").item() == len(PHOTOS) + 60
    assert_sound(built)


def test_an_outgrown_model_is_fitted_again_and_keeps_its_names(built, cli):
    query = "SELECT codeword_id FROM codewords WHERE descriptor = 'position' AND label LIKE $label"
    lighthouse = built.sql(query, label="%lighthouse%").item()
    built.rename("codeword", lighthouse, "The Light")
    built.load(generate(900, seed=1).photos, topic="t")
    assert "outgrown" in cli("build", built.path).err
    assert built.sql(query, label="The Light").item() == lighthouse


def test_parts_in_any_order_and_a_refit_equal_one_load(original, tmp_path):
    parts = PHOTOS.sample(fraction=1, shuffle=True, seed=1).iter_slices(250)
    database = connect(tmp_path / "parts.duckdb", threads=1)
    for part in parts:
        database.load(part, topic="t")
        database.build()
    database.build(refit=True)
    assert_same_results(results(database), results(original))


def test_topics_do_not_touch_each_other(built, original):
    built.load(generate(200, seed=2).photos, topic="other", codeword="activity")
    assert set(built.build()["topic"]) == {"other"}
    expected = results(original)
    found = {
        name: rows.filter(topic="t") if "topic" in rows else expected[name]
        for name, rows in results(built).items()
    }
    assert_same_results(found, expected)


def test_a_fit_that_finds_nothing_again_does_not_redo_what_follows(database, monkeypatch):
    photos = generate(300).photos.select("photo_id", "user_id", "taken_at", "activity")
    database.load(photos[:280], topic="t", codeword="activity")
    assert "places" in database.build().filter(pl.col("skipped").is_not_null())["step"]
    database.load(photos[280:], topic="t", codeword="activity")
    afresh, run_step = {}, build.run_step

    def spy(topic, planned, **options):
        afresh[planned.step.name] = options["afresh"]
        return run_step(topic, planned, **options)

    monkeypatch.setattr(build, "run_step", spy)
    database.build()
    assert not afresh["photo_codes"]
