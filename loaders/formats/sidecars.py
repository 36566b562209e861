"""The JSON file that gallery-dl or flickr_download writes beside each picture."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from storyline.loaders.context import Context
from storyline.loaders.files.documents import mapping
from storyline.loaders.files.entries import Entry
from storyline.loaders.formats.api import read_photo
from storyline.loaders.formats.flickr import first_text
from storyline.loaders.records import AlbumEntry, Alias, Record, Refusal
lazy from storyline.loaders.formats.embedded import read_metadata


def recognises(document: dict[str, Any]) -> bool:
    return document.get("category") == "flickr" or {"taken", "posted", "urls"} <= document.keys()


def read(record: dict[str, Any], entry: Entry, context: Context) -> Iterator[Record]:
    place = context.media.beside(entry, entry.file_name.rpartition(".")[0])
    path, member = context.media.claim(place)
    photo, alias = read_photo(record, path=path, member=member)
    if place and not photo.taken_at:
        with suppress(Refusal), context.media.open(place) as file:
            embedded = read_metadata(file)
            photo = photo._replace(taken_at=embedded.taken_at, utc_offset=embedded.utc_offset)

    album = mapping(record.get("album"))
    album_id, title = first_text(album, "id"), first_text(album, "title")
    # flickr_download names an album by its folder alone; only album lists have `isprimary`.
    is_in_subfolder = len(entry.parts) > 2 or ("isprimary" in record and len(entry.parts) > 1)
    if "category" not in record and is_in_subfolder:
        title = entry.parts[-2]
        album_id = f"{photo.user_id}/{title}"
    crawled = mapping(record.get("user"))

    names = (first_text(each, "username") for each in (crawled, mapping(record.get("owner"))))
    context.people.update(filter(None, [*names, first_text(record, "owner")]))

    yield photo._replace(album_id=album_id)
    yield alias
    yield Alias(first_text(crawled, "path_alias"), first_text(crawled, "nsid"))
    if album_id:
        yield AlbumEntry(album_id, title, None)
