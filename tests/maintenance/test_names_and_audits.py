import pytest

from storyline import StorylineError


def test_names_show_at_once(built, cli):
    event = built.sql("SELECT name FROM events WHERE NOT is_misc ORDER BY photo_count DESC")[0, 0]
    built.close()
    cli("rename", built.path, "codeword", "beach", "the sands")
    cli("rename", built.path, "event", event, "Highlight")
    assert "the sands" in built.sql("FROM storyline_edges")["source"]
    assert "Highlight" in built.sql("FROM photo_events")["event"]
    with pytest.raises(StorylineError, match="Another codeword"):
        built.rename("codeword", "harbour", "THE SANDS")
    built.rename("codeword", "the sands", "")
    assert "beach" in built.sql("FROM codewords")["label"]


def test_check_finds_damage_and_a_refit_mends_it(built, cli):
    assert "audits pass" in cli("check", built.path).err
    built.sql("UPDATE _internal.photo_codes SET weight = 2", write=True)
    built.sql("DELETE FROM _internal.stream_members WHERE position = 1", write=True)
    found = cli("check", built.path, fails=True).out
    assert "codes_sum_to_one" in found
    [audit] = built.check().filter(audit="codes_sum_to_one").to_dicts()
    assert audit["violations"] >= 300 and "'topic': 't'" in audit["example"]
    built.close()
    assert "streams_hold_timed_photos" in found
    built.build(refit=True)
    cli("check", built.path)


def test_a_mistyped_codeword_column_costs_no_names(built):
    built.rename("codeword", "beach", "the sands")
    with pytest.raises(StorylineError, match=r"no stored column 'activty'\. It has 'activity'"):
        built.build(settings={"codeword_column": "activty"})
    assert built.build(settings={"codeword_column": "activity"}).is_empty()
    assert "the sands" in built.sql("FROM codewords")["label"]
