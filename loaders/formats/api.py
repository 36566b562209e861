"""Saved replies of the Flickr API: photo lists, getInfo, albums, groups and contacts."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from storyline.loaders.context import Context
from storyline.loaders.files.documents import listing, mapping, parse_json, text_of, xml_value
from storyline.loaders.files.entries import Entry
from storyline.loaders.formats.flickr import NSID, first_text, user_in_url
from storyline.loaders.records import (
    AlbumEntry,
    Alias,
    Detail,
    Link,
    Membership,
    Photo,
    Record,
    Rejection,
)
from storyline.loaders.tables.layouts import is_photo

EXTRAS = "date_taken,date_upload,description,tags,machine_tags,geo,license,media,url_z"

# Middle sizes first: they suffice for features, and larger ones may be refused.
_URLS = ("url_z", "url_c", "url_m", "url_l", "url", "url_n", "url_s", "url_o")
_ITEMS = {
    "photos": "photo",
    "photoset": "photo",
    "photo": "dates",
    "groups": "group",
    "contacts": "contact",
}


def recognises(document: dict[str, Any]) -> bool:
    """Client libraries may drop `stat`, or the wrapper of a single photo."""
    if "stat" in document or ("dates" in document and "owner" in document):
        return True
    return any(
        isinstance(document[key], dict)
        and _ITEMS[key] in document[key]
        and not _has_other_time(mapping(document[key][_ITEMS[key]]) if "photos" in key else {})
        for key in _ITEMS.keys() & document.keys()
    )


def replies_in(cache: Any, request: str = "", depth: int = 3) -> Iterator[dict[str, Any]]:
    """The replies that a script has saved under their requests, as objects or as text."""
    if isinstance(cache, str) and re.match(r"\s*(\w+\()?\{", cache):
        cache = parse_json(cache)
    elif isinstance(cache, str) and re.match(r"\s*(<\?xml[^>]*>\s*)?<rsp\b", cache):
        cache = xml_value(cache)
    if isinstance(cache, dict) and recognises(cache):
        if _ITEMS.keys() & cache.keys() or cache.get("stat") == "fail" or "dates" in cache:
            yield {"request": request, **cache}
    elif isinstance(cache, list) and depth:
        for each in cache:
            yield from replies_in(each, request, depth - 1)
    elif isinstance(cache, dict) and depth and not _has_other_time(cache):
        asked = first_text(cache, "url", "request") or ""
        for key, each in cache.items():
            yield from replies_in(each, f"{request} {asked} {key}", depth - 1)


def read(reply: dict[str, Any], entry: Entry, context: Context) -> Iterator[Record]:
    if text_of(reply.get("stat")) == "fail":
        error = mapping(reply.get("err")) or reply
        cause = f"{first_text(error, 'code')}: {first_text(error, 'message', 'msg')}"
        yield Rejection("api_error", f"Flickr answered with error {cause[:200]}.")
    elif "photos" in reply or "photoset" in reply:
        yield from _photo_list(reply, context)
    elif "photo" in reply or "dates" in reply:
        yield from read_photo(mapping(reply.get("photo", reply)))
    elif "photosets" in reply:
        for album in map(mapping, listing(mapping(reply["photosets"]).get("photoset"))):
            yield AlbumEntry(first_text(album, "id"), first_text(album, "title"), None)
    elif "groups" in reply or "contacts" in reply:
        yield from _social_list(reply, entry, context)
    else:
        yield Rejection("unrecognised", "The reply holds no photos, albums, groups or contacts.")


def read_cache(cache: dict[str, Any], entry: Entry, context: Context) -> Iterator[Record]:
    for reply in replies_in(cache):
        yield from read(reply, entry, context)


def read_photo(record: dict[str, Any], **known: Any) -> tuple[Photo, Alias]:
    """An item of a list or a getInfo record, nested or flattened. `known` overrides fields."""
    fields = {**record}
    for part in ("dates", "visibility", "location"):
        fields |= mapping(record.get(part))
    owner = record.get("owner")
    pages = map(mapping, listing(mapping(record.get("urls")).get("url")))
    in_url = next(
        filter(None, (user_in_url(first_text(p, "_content", "text")) for p in pages)), None
    )
    is_full = "dates" in record or "takengranularity" in record
    photo = Photo(
        photo_id=first_text(record, "id"),
        user_id=first_text(mapping(owner), "nsid", "id")
        or in_url
        or text_of(owner)
        or first_text(mapping(owner), "username"),
        taken_at=first_text(fields, "datetaken", "taken"),
        time_granularity=first_text(fields, "datetakengranularity", "takengranularity"),
        time_unknown=first_text(fields, "datetakenunknown", "takenunknown"),
        uploaded_at=first_text(fields, "dateupload", "posted", "dateuploaded"),
        updated_at=first_text(fields, "lastupdate"),
        title=first_text(record, "title"),
        description=first_text(record, "description"),
        tags=_tags(record),
        lat=first_text(fields, "latitude"),
        lon=first_text(fields, "longitude"),
        accuracy=first_text(fields, "accuracy"),
        license=first_text(record, "license"),
        is_public=first_text(fields, "ispublic"),
        is_friend=first_text(fields, "isfriend"),
        is_family=first_text(fields, "isfamily"),
        is_position_public=first_text(record, "geo_is_public")
        or first_text(mapping(record.get("geoperms")), "ispublic"),
        media=first_text(record, "media"),
        image_url=_image_url(record),
        detail=Detail.FULL if is_full else Detail.LIST if "datetaken" in record else Detail.BARE,
        extras=record,
    )._replace(**known)
    alias = first_text(mapping(owner), "path_alias") or first_text(record, "pathalias") or in_url
    return photo, Alias(alias, photo.user_id)


def _photo_list(reply: dict[str, Any], context: Context) -> Iterator[Record]:
    page = mapping(reply.get("photos") or reply.get("photoset"))
    album_id = first_text(page, "id") if "photoset" in reply else None
    for record in map(mapping, listing(page.get("photo"))):
        photo, alias = read_photo({"owner": page.get("owner"), **record}, album_id=album_id)
        if photo.detail == Detail.BARE:
            context.notes.add(f"Listed photos without dates: {{count}}. Request extras={EXTRAS}")
        yield photo
        yield alias
    if album_id:
        yield AlbumEntry(album_id, first_text(page, "title"), None)


def _social_list(reply: dict[str, Any], entry: Entry, context: Context) -> Iterator[Record]:
    groups = listing(mapping(reply.get("groups")).get("group"))
    contacts = listing(mapping(reply.get("contacts")).get("contact"))
    in_name = NSID.search(unquote(f"{first_text(reply, 'request')} {entry.file_name}"))
    subject = in_name[0] if in_name else context.options.user
    if subject is None:
        yield Rejection(
            "subject_unknown",
            "The reply does not say whose list it is. Put the NSID in its name, or use --user.",
        )
        return
    for group in map(mapping, groups):
        name = html.unescape(first_text(group, "name") or "")
        yield Membership(subject, first_text(group, "nsid", "id"), name)
    for contact in map(mapping, contacts):
        yield Link(subject, first_text(contact, "nsid"))
        yield Alias(first_text(contact, "path_alias"), first_text(contact, "nsid"))


def _has_other_time(record: dict[str, Any]) -> bool:
    """Then it is a row of somebody's table."""
    return "datetaken" not in record and len(record) < 200 and is_photo(tuple(record))


def _tags(record: dict[str, Any]) -> str:
    given = record.get("tags")
    if isinstance(given, dict) and "tag" in given:
        given = listing(given["tag"])
    if isinstance(given, list):
        tags = [
            first_text(t, "raw", "_content") if isinstance(t, dict) else text_of(t) for t in given
        ]
    else:
        tags = [*(text_of(given) or "").split()]
    tags += (first_text(record, "machine_tags") or "").split()
    return "\n".join(dict.fromkeys(filter(None, tags)))


def _image_url(record: dict[str, Any]) -> str | None:
    server, photo_id, secret = (first_text(record, key) for key in ("server", "id", "secret"))
    if server and secret:
        built = f"https://live.staticflickr.com/{server}/{photo_id}_{secret}.jpg"
        return first_text(record, *_URLS[:5]) or built
    return first_text(record, *_URLS)
