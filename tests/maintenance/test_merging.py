"""`merge`, and how merges and names fare in refits."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from storyline import StorylineError
from tests.maintenance.samples import GONE, PHOTOS, SETTINGS, THEIR_HOUSE, THEIR_SHED
from tests.results import assert_same_results, assert_sound, results

OF_ACTIVITIES = [
    "SELECT label, users, photo_count, lat, lon FROM codewords WHERE descriptor = 'activity'",
    "SELECT stream_id, position, source, target FROM moves WHERE descriptor = 'activity'",
    "SELECT label, visits, starts, ends FROM codeword_stats WHERE descriptor = 'activity'",
    "SELECT stops, users FROM itineraries WHERE descriptor = 'activity'",
    "SELECT source, target, users, move_probability FROM storyline_summary "
    "WHERE source_descriptor = 'activity'",
]
BUSIEST = {
    "codeword": "SELECT label, photo_count FROM codewords WHERE descriptor = 'position'",
    "event": "SELECT name, photo_count FROM events WHERE NOT is_misc",
}


def sizes(database, kind):
    return dict(database.sql(f"{BUSIEST[kind]} ORDER BY photo_count DESC, 1").rows())


def labels(database):
    return set(database.sql("FROM codewords")["label"])


def test_merged_codewords_equal_one_from_the_start_and_undo_parts_them(built, database, cli):
    before = results(built)
    cli("merge", built.path, "codeword", "BEACH", "cafe  grösse")
    built.merge("codeword", "harbour", "Béach")

    as_one = pl.col("activity").replace(["beach", "Café Größe"], "harbour")
    database.load(PHOTOS.with_columns(as_one), topic="t", codeword="activity")
    database.build(settings=SETTINGS)
    for text in OF_ACTIVITIES:
        assert_frame_equal(built.sql(text), database.sql(text), check_row_order=False)
    assert_sound(built)

    cli("merge", built.path, "codeword", "Harbour", "--undo")
    assert_same_results(results(built), before)


def test_merged_events_are_one_everywhere_and_undo_parts_them(built):
    before, (kept, other, *_) = results(built), sizes(built, "event")
    built.merge("event", kept.upper(), other.title())

    after = results(built)
    expected = before["photo_events"].with_columns(pl.col("event").replace(other, kept))
    assert_frame_equal(after["photo_events"].drop("segment"), expected.drop("segment"))
    assert sizes(built, "event")[kept] == len(expected.filter(event=kept))
    for relation in ("event_order", "event_transitions"):
        ends = built.sql(f"SELECT unnest([source, target]) AS name FROM {relation}")["name"]
        assert kept in ends and other not in ends
    assert built.sql("FROM event_captions ANTI JOIN events USING (topic, event_id)").is_empty()
    assert_sound(built)

    built.merge("event", kept, undo=True)
    assert_same_results(results(built), before)


def test_merges_and_names_last_through_a_refit_and_apply_to_new_photos(built):
    for kind in BUSIEST:
        kept, other, *_ = sizes(built, kind)
        built.rename(kind, kept, "Both")
        built.rename(kind, other, "Other")
        built.merge(kind, "both", "other")
    merged = {kind: sizes(built, kind) for kind in BUSIEST}

    built.build(refit=True)
    assert {kind: sizes(built, kind) for kind in BUSIEST} == merged

    copies = PHOTOS.with_columns(pl.col("photo_id", "user_id", "album_id") + "x")
    built.load(copies.filter(pl.col("user_id") != f"{GONE}x"), topic="t", codeword="activity")
    built.build()
    for kind in BUSIEST:
        assert sizes(built, kind).keys() == merged[kind].keys()
        assert sizes(built, kind)["Both"] > 1.7 * merged[kind]["Both"]
    assert built.status()["unused_edits"].item() is None

    built.merge("codeword", "Both", undo=True)
    assert {"Both", "Other"} <= labels(built)


def test_what_a_refit_cannot_carry_over_is_reported_and_kept(built, caplog):
    built.rename("codeword", THEIR_HOUSE, "Home")
    built.rename("codeword", THEIR_SHED, "Shed")
    built.merge("codeword", "beach", "Home")
    built.merge("codeword", "Shed", "market")
    built.forget(user=GONE)

    unused = (
        "a merge into the codeword 'beach', the codeword name 'Home', "
        "the codeword name 'Shed', the merge of the codeword 'market'"
    )
    assert unused in caplog.text
    assert built.status()["unused_edits"].item() == unused
    assert {"beach", "market"} <= labels(built)

    built.merge("codeword", "beach", "market")
    built.rename("codeword", "station", "HOME")
    built.rename("codeword", "shed", "")
    assert built.status()["unused_edits"].item() is None


def test_a_merge_does_not_publish_one_person_s_word(built, tmp_path):
    built.merge("codeword", THEIR_HOUSE, "station")
    built.export(tmp_path / "out.csv", table="codewords", pseudonymize=True)
    assert THEIR_HOUSE in labels(built)
    assert THEIR_HOUSE not in (tmp_path / "out.csv").read_text()


def test_mistakes_are_named_and_change_nothing(built):
    place, event = (next(iter(sizes(built, kind))) for kind in BUSIEST)
    before = results(built)
    for arguments, undo, message in [
        (("codeword", "beach", "BEACH"), False, "Name two"),
        (("codeword", "beach", "harbor"), False, "Try 'harbour'"),
        (("codeword", "beach", place), False, "of one descriptor"),
        (("event", event, "miscellaneous"), False, "cannot be merged"),
        (("place", "beach", "harbour"), False, "codeword or event"),
        (("codeword", "beach"), False, "or one with --undo"),
        (("codeword", "beach"), True, "Nothing has been merged"),
    ]:
        with pytest.raises(StorylineError, match=message):
            built.merge(*arguments, undo=undo)
    assert_same_results(results(built), before)
