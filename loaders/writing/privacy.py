"""Private wins in any order: for photos, their picture files and their positions."""

from contextlib import closing, suppress
from pathlib import PurePath

import polars as pl

from storyline.database.connection import Database
from storyline.database.erasure import erase_photos, mark_erased
from storyline.loaders.files.archives import Archives
from storyline.loaders.files.damage import refusing_damage
from storyline.loaders.files.entries import Place
from storyline.loaders.files.hashes import file_hash
from storyline.loaders.files.media import ids_in_name
from storyline.loaders.records import Photo, Refusal
from storyline.loaders.values.ids import is_distinctive
from storyline.loaders.writing.staging import Staging

_MARKS = {"privacy", "is_public", "is_position_public"}


def has_marks(staging: Staging) -> bool:
    return bool(_MARKS & staging.columns.get(Photo, set()))


def settle_privacy(
    database: Database, staging: Staging, *, include_private: bool
) -> list[str | None]:
    """Erases the stored photos that have turned private. Returns the picture file of each."""
    database.run("recall_private")
    if not has_marks(staging) and not database.rows("stored_state")[0][1]:
        return []
    database.run("remember_private")
    _remember_pictures(database)
    database.run("mark_private", include_private=include_private)
    if include_private:
        return []
    files = [path for (path,) in database.rows("find_turned_private")]
    if files:
        erase_photos(database, "turned_private", spare=("private_photos",))
        database.run("drop_empty_albums")
    if database.rows("hide_positions")[0][0]:
        mark_erased(database, "turned_private")
    database.execute("DROP TABLE turned_private")
    return files


def _remember_pictures(database: Database) -> None:
    """A file would come back as a photo of its own, unless its name gives it away."""
    hashes = []
    with closing(Archives()) as archives:
        for photo_id, path, member in database.rows("private_files"):
            if not (
                is_distinctive(photo_id) and photo_id in ids_in_name(PurePath(member or path).name)
            ):
                with (
                    suppress(Refusal, KeyError),
                    refusing_damage(),
                    archives.open(Place(path, member)) as file,
                ):
                    hashes.append((photo_id, file_hash(file)))
    frame = pl.DataFrame(hashes, {"photo_id": pl.String, "picture_id": pl.String}, orient="row")
    with database.registered(private_hashes=frame):
        database.run("remember_private_pictures")
