"""VIST and SIND. Their annotations are stories by crowd workers, not captions, and are not read."""

from collections.abc import Iterator
from typing import Any

from storyline.loaders.files.documents import listing, mapping
from storyline.loaders.formats.api import read_photo
from storyline.loaders.formats.flickr import first_text
from storyline.loaders.records import AlbumEntry, Record


def recognises(document: dict[str, Any]) -> bool:
    return isinstance(document.get("images"), list) and "albums" in document


def read(document: dict[str, Any], *_where: object) -> Iterator[Record]:
    albums = {first_text(album, "id"): album for album in map(mapping, listing(document["albums"]))}
    for album_id, album in albums.items():
        yield AlbumEntry(album_id, first_text(album, "title"), None)
    for image in map(mapping, document["images"]):
        album_id = first_text(image, "album_id")
        album = albums.get(album_id, {})
        photo, _alias = read_photo(
            image,
            user_id=first_text(album, "owner"),
            description=first_text(image, "text"),
            privacy="public",
            album_id=album_id,
            topic=first_text(album, "vist_label"),
        )
        yield photo
