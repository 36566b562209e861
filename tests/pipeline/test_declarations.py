"""What a step declares is what it does, each audit can fire, and changed pictures are noticed."""

from collections import defaultdict
from pathlib import Path

import polars as pl

from storyline.database.connection import Database
from storyline.database.files import open_database
from storyline.database.sqlfiles import Role, sql_files
from storyline.demo.pictures import draw
from storyline.pipeline import build
from storyline.pipeline.plan import needs_of, plan
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources
from storyline.settings import Settings

ID_BOOKKEEPING = {"reserve_ids"}
# They need what this topic lacks: pictures without words, a sentence model, a scene classifier.
UNREACHED = {
    "codeword_centres": {"picture_words"},
    "caption_vectors": {"drop_outdated_caption_vectors", "caption_batches", "batch_of_captions"},
    "photo_codes": {"mentioning_texts", "drop_outdated_codes", "merge_codes"},
    "photo_images": {"unscored_images", "stored_vectors"},
    "stream_members": {"drop_changed_streams", "renumber_streams"},
    "stream_visits": {"renumber_visits"},
}

DAMAGE = {
    "albums_are_decoded_whole": "DELETE FROM _internal.album_labels WHERE position = 1",
    "cached_images_have_photos": "DELETE FROM _internal.photo_images",
    "codes_name_codewords": "UPDATE _internal.photo_codes SET codeword_id = 9999",
    "codes_sum_to_one": "UPDATE _internal.photo_codes SET weight = 2",
    "codeword_labels_are_unique": "UPDATE _internal.codeword_profiles SET label = 'one'",
    "coefficients_are_positive": "UPDATE _internal.edge_coefficients SET coefficient = 0",
    "edge_probabilities_sum_to_one": "UPDATE _internal.edge_probabilities SET probability = 2",
    "edges_were_observed": "UPDATE _internal.transition_totals SET count = 0",
    "edges_match_moves": "UPDATE _internal.edge_probabilities SET users = users + 1",
    "event_names_are_unique": "UPDATE _internal.event_centres SET name = 'one'",
    "event_probabilities_sum_to_one": "UPDATE _internal.local_event_pairs SET probability = 2",
    "links_are_probabilities": "UPDATE _internal.chain_links SET probability = -1",
    "photo_fields_agree": "UPDATE photos SET lat = NULL",
    "pictures_are_described_once": "DELETE FROM _internal.image_thumbnails",
    "source_rows_are_unique": "INSERT INTO photo_topics FROM photo_topics LIMIT 1",
    "source_rows_have_photos": "INSERT INTO photo_topics VALUES ('t', 'nobody')",
    "summary_matches_moves": "UPDATE _internal.summary_edges SET users = users + 1",
    "streams_hold_timed_photos": "DELETE FROM _internal.stream_members WHERE position = 1",
    "streams_last_a_day_at_most": "UPDATE _internal.stream_members SET stream_id = 1",
}


def test_steps_declare_just_what_their_code_reads(everything, monkeypatch):
    names, settings, running = defaultdict(set), defaultdict(set), [None]

    def spy_on(owner, method, place=0):
        original = getattr(owner, method)

        def spy(self, *arguments, **keywords):
            step = running[-1]
            names[step].update(arguments[place : place + 1])
            running.append(None)
            try:
                return original(self, *arguments, **keywords)
            finally:
                running.pop()

        monkeypatch.setattr(owner, method, spy)

    def run_step(topic, planned, run=build.run_step, **options):
        running.append(planned.step.name)
        skipped = run(topic, planned, **options)
        running.pop()
        return skipped

    def get_setting(self, name):
        settings[running[-1]].add(name)
        return object.__getattribute__(self, name)

    for method in ("frame", "rows", "materialise"):
        spy_on(Topic, method)
    spy_on(Topic, "append_query", place=1)
    for method in ("frame", "rows", "run"):
        spy_on(Database, method)
    monkeypatch.setattr(Settings, "__getattribute__", get_setting)
    monkeypatch.setattr(build, "run_step", run_step)
    everything.sql("UPDATE _internal.photo_images SET file_stamp = NULL", write=True)
    everything.build(refit=True)
    everything.build(settings={"preset": "paper"})

    for planned in filter(lambda each: each.module, plan()):
        step = planned.step
        read = names[step.name] - ID_BOOKKEEPING | UNREACHED.get(step.name, set())
        assert read <= {*step.reads, *step.looks_back_at}, step.name
        reached = needs_of(read - {*step.looks_back_at})
        assert planned.needs.files | planned.needs.tables == reached.files | reached.tables
        used = settings[step.name] & Settings.model_fields.keys()
        assert set(step.settings) <= used <= set(planned.settings), step.name


def test_each_audit_fires(everything):
    assert DAMAGE.keys() == {name for name, file in sql_files().items() if file.role is Role.AUDIT}
    with open_database(everything.path, Resources(), write=True) as database:
        for audit, damage in DAMAGE.items():
            assert database.rows(audit) == [], audit
            with database.transaction(keep=False):
                database.execute(damage)
                assert database.rows(audit) != [], audit


def test_an_edited_picture_is_noticed_by_every_topic_that_has_it(everything, tmp_path):
    photo = everything.sql("SELECT photo_id, user_id, taken_at FROM photos LIMIT 1")
    photo = photo.with_columns(photo_id=pl.lit("new"), image_path=pl.lit(f"{tmp_path}/new.jpg"))
    Path(photo["image_path"].item()).write_bytes(draw("beach", 0))
    for topic in ("t", "other"):
        everything.load(photo, topic=topic)
    everything.build()
    query = """SELECT topic, vector FROM _internal.reduced_vectors
        WHERE photo_id = 'new' AND descriptor = 'tiny' AND topic = 't'"""
    before = everything.sql(query)
    assert everything.build().is_empty()

    Path(photo["image_path"].item()).write_bytes(draw("fireworks", 0))
    assert everything.build("other")["reason"][0] == "picture files have changed"
    assert everything.status("t")["state"].item() == "stale"
    everything.build()
    assert not everything.sql(query).equals(before)
    assert everything.build().is_empty()
