"""Flickr's account export. Its files name their owner only together, so it is read with memory."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from storyline.loaders.context import Context
from storyline.loaders.files.documents import listing, mapping, text_of
from storyline.loaders.files.entries import Entry
from storyline.loaders.formats.flickr import NSID, first_text, user_in_url
from storyline.loaders.records import (
    AlbumEntry,
    Alias,
    Link,
    Membership,
    Photo,
    Record,
    Rejection,
)

MEDIA_PART = re.compile(r"(data-download-)(\d+)")
_METADATA_PART = re.compile(r"(\d+_[0-9a-f]+_part)(\d+)")
# Mail, comments, favourites and the like: never read, so never stored.
_OTHER_FILES = re.compile(
    r"(\w+_flickrmail|\w+_comments|account_testimonials|faves|followers|galleries"
    r"|group_discussions)(_part\d+)?\.json"
)


@dataclass
class _Account:
    nsid: str | None = None
    page_names: set[str] = field(default_factory=set)
    ownerless: list[tuple[Entry, Photo | Link | Membership]] = field(default_factory=list)


class Exports:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._accounts: dict[object, _Account] = defaultdict(_Account)
        self.photo_ids: set[str | None] = set()

    @staticmethod
    def ignores(entry: Entry) -> bool:
        return bool(_OTHER_FILES.fullmatch(entry.file_name))

    @staticmethod
    def holds(entry: Entry) -> bool:
        return bool(_METADATA_PART.search(entry.name))

    @staticmethod
    def recognises(document: dict[str, Any]) -> bool:
        keys = document.keys()
        return (
            {"id", "date_taken", "date_imported"} <= keys
            or {"id", "date_taken", "photopage"} <= keys
            or {"id", "date_imported", "photopage"} <= keys
            or {"nsid", "screen_name"} <= keys
            or (len(keys) == 1 and bool(keys & {"albums", "contacts", "groups"}))
        )

    def read(self, document: dict[str, Any], entry: Entry, *_rest: object) -> Iterator[Record]:
        part = _METADATA_PART.search(entry.name)
        account = self._accounts[part[1] if part else tuple(entry.parts[:-1])]
        if "date_taken" in document or "date_imported" in document:
            yield from self._photo(document, entry, account)
        elif "nsid" in document:
            account.nsid = first_text(document, "nsid")
            names = (first_text(document, key) for key in ("screen_name", "real_name"))
            self._context.people.update(filter(None, names))
            yield Alias(first_text(document, "path_alias"), account.nsid)
        for album in map(mapping, listing(document.get("albums") if "id" not in document else ())):
            listed = [each for each in map(text_of, listing(album.get("photos"))) if each != "0"]
            for position, photo_id in enumerate(listed, 1):
                yield AlbumEntry(
                    first_text(album, "id"), first_text(album, "title"), photo_id, position
                )
        for url in mapping(document.get("contacts")).values():
            account.ownerless.append((entry, Link(None, user_in_url(url))))
        for group in map(mapping, listing(document.get("groups") if "id" not in document else ())):
            membership = Membership(None, first_text(group, "id"), first_text(group, "name"))
            account.ownerless.append((entry, membership))

    def finish(self) -> Iterator[tuple[Entry, Record]]:
        """The records that waited for their account's owner."""
        for account in self._accounts.values():
            only_name = min(account.page_names) if len(account.page_names) == 1 else None
            owner = account.nsid or only_name or self._context.options.user
            if only_name and not account.nsid and not NSID.fullmatch(only_name):
                self._context.notes.add(
                    "The export has no account_profile.json, so its owner goes by {example}.",
                    only_name,
                )
            for entry, record in account.ownerless:
                if isinstance(record, Link) and owner:
                    yield entry, record._replace(user_a=owner)
                elif not isinstance(record, Link) and owner:
                    yield entry, record._replace(user_id=owner)
                else:
                    detail = (
                        "No account_profile.json says whose it is. Load that too, or use --user."
                    )
                    yield entry, Rejection("subject_unknown", detail)

    def aliases(self) -> Iterator[Alias]:
        for account in self._accounts.values():
            if len(account.page_names) == 1:
                yield Alias(min(account.page_names), account.nsid)

    def _photo(self, record: dict[str, Any], entry: Entry, account: _Account) -> Iterator[Record]:
        photo_id, original = first_text(record, "id"), first_text(record, "original")
        is_video = photo_id in self._context.media.video_ids or (original or "").endswith(
            "video_encoding.jpg"
        )
        geo = mapping(record.get("geo"))
        tags = (first_text(mapping(tag), "tag") for tag in listing(record.get("tags")))
        pools = (first_text(mapping(group), "id") for group in listing(record.get("groups")))
        photo = Photo(
            photo_id=photo_id,
            user_id=user_in_url(record.get("photopage")),
            taken_at=first_text(record, "date_taken"),
            uploaded_at=first_text(record, "date_imported"),
            title=first_text(record, "name"),
            description=first_text(record, "description"),
            tags="\n".join(filter(None, tags)),
            lat=_degrees(first_text(geo, "latitude")),
            lon=_degrees(first_text(geo, "longitude")),
            accuracy=first_text(geo, "accuracy"),
            license=first_text(record, "license"),
            privacy=first_text(record, "privacy"),
            media="video" if is_video else None,
            image_url=original,
            extras={**record, "pools": " ".join(filter(None, pools))},
        )
        if not is_video:
            self.photo_ids.add(photo_id)
        if photo.user_id:
            account.page_names.add(photo.user_id)
            yield photo
        else:
            account.ownerless.append((entry, photo))
        for album in map(mapping, listing(record.get("albums"))):
            yield AlbumEntry(first_text(album, "id"), first_text(album, "title"), photo_id)


def missing_parts(names: Iterable[str]) -> list[str]:
    """The gaps in the numbering of an export's archives."""
    numbers = defaultdict(set)
    for name in names:
        if found := MEDIA_PART.search(name) or _METADATA_PART.search(name):
            numbers[found[1]].add(int(found[2][:4]))
    return [
        f"{stem}{number}.zip"
        for stem, present in numbers.items()
        for number in range(1, max(present))
        if number not in present
    ]


def _degrees(millionths: str | None) -> str | None:
    return f"{millionths}e-6" if millionths and "." not in millionths else millionths
