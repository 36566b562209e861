"""Every format's sample against the result that its expected.json spells out."""

import json
import re
from pathlib import Path

import pytest

from storyline.loaders import LoadOptions, load_sources
from storyline.loaders.values.licenses import LICENSES
from tests.loading.helpers import SAMPLES, contents, records

FORMATS = sorted(path.name for path in SAMPLES.iterdir() if path.is_dir())
OPTIONS = LoadOptions(include_private=True, user_folders=True)

PHOTOS = """
SELECT photos.*, path, member, (
    SELECT map(list(name), list(value)) FROM photo_extras e WHERE e.photo_id = photos.photo_id
) AS extras
FROM photos LEFT JOIN _internal.photo_files USING (photo_id)
"""
WARNINGS = {
    "flickr_api_json": ["search_page3_repeat.json", "licences, such as '99'", "extras=date_taken"],
    "flickr_export_unpacked_2018": ["no account_profile.json"],
    "flickr_export_zips": ["data-download-2.zip", "48000000099", "no picture file"],
    "vist": ["2700000004.jpg"],
}


def as_expected(photo, folder):
    image = photo["path"] and Path(photo["path"]).relative_to(folder.resolve()).as_posix()
    licence, extras = photo["license"], photo["extras"] or {}
    return {
        "id": photo["photo_id"],
        "owner": photo["user_id"],
        "taken": photo["taken_at"] and photo["taken_at"].isoformat(timespec="seconds"),
        "taken_null_reason": None if photo["time_status"] == "ok" else photo["time_status"],
        "taken_suspect": photo["is_time_suspect"],
        "tags": photo["tags"] or [],
        "machine_tags": photo["machine_tags"] or [],
        "licence": licence and (LICENSES.index(licence) if licence in LICENSES else int(licence)),
        "image": image and "!".join(filter(None, [image, photo["member"]])),
        "pools": extras.get("pools", "").split(),
        "rotation": int(extras.get("rotation", 0)),
        **{
            key: photo[key]
            for key in ("title", "description", "privacy", "image_url", "utc_offset")
        },
        **{key: photo[key] and pytest.approx(photo[key], abs=1e-5) for key in ("lat", "lon")},
    }


@pytest.mark.parametrize("name", FORMATS)
def test_sample(scratch, name, caplog):
    folder = SAMPLES / name / "input"
    expected = json.loads((SAMPLES / name / "expected.json").read_text(encoding="utf-8"))
    load_sources(scratch, [folder], OPTIONS)

    key = "image" if name == "photo_folder" else "id"
    loaded = [as_expected(photo, folder) for photo in records(scratch, PHOTOS)]
    assert sorted(each[key] for each in loaded) == sorted(each[key] for each in expected["photos"])
    for photo in expected["photos"]:
        [found] = [each for each in loaded if each[key] == photo[key]]
        unsaid = {"taken_suspect": False, "machine_tags": [], "pools": [], "rotation": 0}
        wanted = {
            field: value
            for field, value in (unsaid | photo).items()
            if field not in ("note", "upright_size", "id") and value != "<not compared>"
        }
        assert {field: found[field] for field in wanted} == wanted

    albums = scratch.execute(
        "SELECT album_id, any_value(a.title), list(photo_id ORDER BY position, taken_at) "
        "FROM _internal.source_albums a JOIN _internal.source_album_photos USING (album_id) "
        "JOIN photos USING (photo_id) GROUP BY ALL"
    )
    assert sorted((id_ if id_.isdigit() else None, *rest) for id_, *rest in albums) == sorted(
        (album["id"], album["title"], album["photos"]) for album in expected["albums"]
    )
    for album in (each for each in expected["albums"] if "label" in each):
        held = "SELECT photo_id FROM photo_topics WHERE topic = $label ORDER BY ALL"
        assert [each for (each,) in scratch.execute(held, label=album["label"])] == album["photos"]

    assert set(scratch.execute("FROM _internal.memberships")) == {
        (each["user"], each["group"], each["name"]) for each in expected["groups"]
    }
    assert set(scratch.execute("SELECT user_a, user_b FROM _internal.user_links")) == {
        (each["user"], each["contact"]) for each in expected["contacts"]
    }

    rejected = records(scratch, "FROM rejected_rows")
    assert len(rejected) == len(expected["set_aside"])
    for each in expected["set_aside"]:
        source, row = re.fullmatch(r"(.*?)(?::(\d+))?", each["where"]).groups()
        assert any(
            (found["source"], found["reason"]) == (f"input/{source}", each["reason"])
            and (row is None or found["location"] == f"row {row}")
            and found["photo_id"] == each.get("id")
            for found in rejected
        ), each

    assert all(text in caplog.text for text in WARNINGS.get(name, ()))
    stored = contents(scratch)
    assert not any(secret in repr(stored) for secret in expected.get("never_stored", ()))

    scratch.execute("DELETE FROM _internal.pending_changes")
    again = load_sources(scratch, [folder], OPTIONS)
    assert contents(scratch) == stored | {"pending_changes": []}
    assert again.filter(outcome="unchanged")["count"].item() == len(loaded)
