"""Keeps one photo per picture file, as files are edited and records come for them later."""

from collections import defaultdict
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import polars as pl

from storyline.database.connection import Database
from storyline.database.erasure import erase_photos
from storyline.loaders.files.media import ids_in_name
from storyline.loaders.notes import Notes
from storyline.loaders.values.ids import is_distinctive


class _Picture(NamedTuple):
    photo_id: str
    file_hash: str
    scan_hash: str | None
    path: str | None
    member: str | None
    taken_at: Any


def follow_edits(database: Database) -> None:
    """Give a file with a new caption or time the id that it was stored under."""
    stored = list(map(_Picture._make, database.rows("stored_pictures")))
    staged = list(map(_Picture._make, database.rows("staged_plain_pictures"))) if stored else []
    present = {picture.file_hash for picture in staged}
    ids = {each.photo_id: each.photo_id for each in stored}
    ids |= {each.file_hash: each.photo_id for each in stored}
    earlier = defaultdict(list)
    for old in stored:
        if old.file_hash not in present:
            earlier[old.path, old.member].append(old)
            earlier[old.scan_hash or "", old.taken_at].append(old)
    for new in staged:
        edited = (old for old in earlier[new.path, new.member] if _is_edit(old, new))
        moved = (old for old in earlier[new.scan_hash, new.taken_at] if not _exists(old))
        if new.file_hash not in ids and (same := next(edited, None) or next(moved, None)):
            ids[new.file_hash] = same.photo_id
    renamed = [(digest, photo_id) for digest, photo_id in ids.items() if digest != photo_id]
    frame = pl.DataFrame(renamed, {"file_hash": pl.String, "photo_id": pl.String}, orient="row")
    with database.registered(picture_ids=frame):
        database.run("rename_pictures")


def find_claims(database: Database, default_topic: str) -> None:
    """List the stored plain pictures that a record of this load describes."""
    names = [
        (photo_id, named, is_distinctive(named))
        for photo_id, _, _, path, member, _ in database.rows("stored_pictures")
        for named in ids_in_name(PurePath(member or path or "").name)
    ]
    if names:
        schema = {"picture_id": pl.String, "photo_id": pl.String, "is_distinctive": pl.Boolean}
        with database.registered(picture_names=pl.DataFrame(names, schema, orient="row")):
            database.run("find_claims", default_topic=default_topic)


def hand_over(database: Database, notes: Notes) -> int:
    """Those pictures stop being photos, and become their records' pixels. Returns how many."""
    [(count,)] = database.rows("hand_over_pictures")
    if count:
        erase_photos(database, "replaced_pictures", spare=("private_photos",))
        notes.add("Pictures of earlier loads that now belong to a record: {count}.", count=count)
    return count


def _is_edit(old: _Picture, new: _Picture) -> bool:
    """Of two pictures at one path. A memory card has other photos under the same names."""
    if old.scan_hash and new.scan_hash and not old.taken_at:
        return old.scan_hash == new.scan_hash
    return old.taken_at == new.taken_at or (old.scan_hash or "") == new.scan_hash


def _exists(picture: _Picture) -> bool:
    return picture.path is not None and Path(picture.path).exists()
