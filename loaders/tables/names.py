"""What a column's name says that it holds, judged by its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

# Besides its own name, a field goes by these sets of words, in any order. Bars part the tiers, and
# an earlier tier wins. A set with a plus is so telling that unknown words may stand beside it.
_NAMES = {
    "photo_id": "photo id | flickr id | id | image id, post id, media id, guid, uuid, shortcode",
    "user_id": "user id+, owner, owner id+, owner nsid, nsid+ | uid, user nsid, user guid, user"
    ", photographer | photographer id, author id, account id, person id, creator id, uploader id"
    " | user name, owner name, owner user name, user user name, screen name, user screen name"
    ", user login, alias, path alias | author, author name, photographer name, creator, artist"
    ", uploader, nickname, taken by",
    "taken_at": "taken at, date taken+ | taken+, date time original+ | timestamp, date time"
    " | date | time | capture+, shot date, shot time, shot at, shooting date, observed, event date"
    ", local time, local date | create, digitized",
    "time_granularity": "taken granularity",
    "time_unknown": "taken unknown",
    "utc_offset": "offset time original | offset time, timezone offset, tz offset",
    "uploaded_at": "date upload | upload+, posted | publish, imported",
    "updated_at": "last update",
    "title": "title+ | caption | object name, headline",
    "description": "description+ | caption, caption abstract | text, body, message",
    "tags": "tag raw | tag | user tag | keyword+, hashtag+ | tag name, tag list, xmp subject",
    "machine_tags": "machine tag",
    "lat": "latitude | lat+ | latitude+ | y",
    "lon": "longitude | lon+, lng+ | longitude+, long | x",
    "lat_ref": "latitude ref, lat ref, latitude hemisphere, lat hemisphere",
    "lon_ref": "longitude ref, lon ref, longitude hemisphere, lon hemisphere",
    "gps_status": "",
    "geometry": "| geom, wkt, wkb, geojson, point, shape | lat lon, lat lng, lat long"
    " | coordinate, position, gps, geo, geotag, location",
    "accuracy": "location accuracy, geo accuracy",
    "license": "license name",
    "privacy": "privacy+ | visibility",
    "is_public": "public",
    "is_private": "private",
    "is_friend": "friend visibility",
    "is_family": "family visibility",
    "is_position_public": "geo public, geo perms public, location public, position public",
    "media": "media type, mime type",
    "image_url": "url z | url c | url m | url l | url n | url s | url o"
    " | download url, photo url | url, image link, photo link",
    "image_path": "source file | file path, path | file name, file, image, photo, image name",
    "album_id": "photoset id, set id | album",
    "topic": "",
    "user_a": "user 1, user id 1, user id a",
    "user_b": "user 2, user id 2, user id b | friend id, contact id",
    "weight": "",
    "group_id": "group nsid",
    "group_name": "",
    "clock": "| time | hour",
    **dict.fromkeys(("year", "month", "day", "hour", "minute", "second"), ""),
}
_SYNONYMS = {
    "photo": "photos foto",
    "image": "images img picture pic",
    "user": "users usr",
    "date": "dates datum fecha",
    "time": "uhrzeit hora heure",
    "create": "created creation",
    "capture": "captured",
    "upload": "uploaded",
    "publish": "published",
    "title": "titel titre titulo título",
    "description": "desc descr beschreibung",
    "tag": "tags",
    "keyword": "keywords",
    "hashtag": "hashtags",
    "coordinate": "coordinates coords coord",
    "license": "licence",
    "public": "öffentlich público publico pubblico",
    "private": "privat privé prive privado privato",
    "minute": "minutes min",
    "second": "seconds sec",
}
# Words that add nothing, to any name or to those of some fields.
_IDLE = (
    "photo image post flickr properties attributes fields data meta metadata info exif ifd 0 xmp "
    "iptc composite dc xp content value str string the of at on is item"
)
_OF_TIMES = "date time timestamp stamp local iso"
_OF_PLACES = "gps geo location position coordinate decimal degrees deg dd wgs 84"
_IDLE_FOR = {
    **dict.fromkeys(("taken_at", "uploaded_at", "time_granularity", "time_unknown"), _OF_TIMES),
    **dict.fromkeys(("lat", "lon", "lat_ref", "lon_ref", "geometry"), _OF_PLACES + " geometry"),
    **dict.fromkeys(("is_public", "is_private"), "visibility privacy flag"),
    **dict.fromkeys(
        ("year", "month", "day", "hour", "minute", "second"),
        "date time local taken capture shot create original observed",
    ),
    "clock": "day local taken capture shot create original observed",
    "updated_at": "date",
}
# Words that make a column the second choice.
_LESSER_FOR = {
    **dict.fromkeys(("taken_at", "uploaded_at"), "utc gmt unix epoch ms"),
    **dict.fromkeys(("lat", "lon"), "poi place venue"),
}
# Words that show a column to be about something else, as do those of the other fields.
_ELSEWHERE = (
    "place poi venue city country region camera lens comment comments note notes count num number "
    "total max mean avg first start end home profile thumbnail modify modified crawl crawled "
    "scraped fetched predicted score birth job length has dest destination center centre"
)
# A shapefile keeps ten letters of a name.
_CUT_SHORT = ("description", "datetakenunknown", "datetakengranularity", "geo_is_public")

FIELDS = tuple(_NAMES)[: list(_NAMES).index("clock") + 1]
TIME_PARTS = tuple(_NAMES)[len(FIELDS) :]

_MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
_PATTERNS = {
    field: [
        (tier, name.rstrip("+").split(), name.endswith("+"))
        for tier, names in enumerate(f"{field.replace('_', ' ')}, {text}".split("|"))
        for name in filter(None, map(str.strip, names.split(",")))
    ]
    for field, text in _NAMES.items()
}
_VOCABULARY = {
    *(word for patterns in _PATTERNS.values() for _, words, _ in patterns for word in words),
    *" ".join([_IDLE, _ELSEWHERE, *_IDLE_FOR.values(), *_LESSER_FOR.values(), *_MEANINGS]).split(),
}


class Rank(NamedTuple):
    """The lower, the likelier."""

    is_loose: bool
    """The name has words that are not known."""

    tier: int
    cost: int

    @property
    def is_certain(self) -> bool:
        """It is the field's own name or Flickr's, which holds whatever the values are."""
        return self <= (False, 0, 0)


def plain_name(name: str | None) -> str:
    """A column's name without its case, spacing, punctuation and unit."""
    return re.sub(r"[\W_]+", "", _without_unit(name or "").casefold())


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`GPSLatitude`, `date_taken` and `datetaken` each have two."""
    if len(name) == 10:
        name = next((full for full in _CUT_SHORT if full.startswith(name.lower())), name)
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", _without_unit(name)
    ).casefold()
    tokens = re.findall(r"[^\W\d_]+|\d+", spaced)
    words = (word for token in tokens for word in _unglued(token) or [token])
    return tuple(_MEANINGS.get(word, word) for word in words)


@lru_cache(maxsize=4096)
def fields_named(name: str, prefix: str = "") -> dict[str, Rank]:
    """The fields that a column may hold. `prefix` is a word that most names in its table have."""
    if len(name) > 80:
        return {}
    words, plain = words_of(name), plain_name(name)
    # The path to a nested field may hold anything: `node.id`.
    path = words_of(re.sub(r"[^.:/]*$", "", name))
    found: dict[str, Rank] = {}
    for field, patterns in _PATTERNS.items():
        idle = {prefix, *_IDLE.split(), *_IDLE_FOR.get(field, "").split()}
        lesser = _LESSER_FOR.get(field, "").split()
        ranks = []
        for tier, pattern, is_telling in patterns:
            if plain == "".join(pattern):
                is_own = re.sub(r"\W+", "_", name.strip().lower()) == field
                ranks.append(Rank(False, tier, -1 if is_own else int(name.startswith("_"))))
            elif set(pattern) <= set(words):
                rest = [word for word in words if word not in pattern]
                odd = {word for word in rest if word not in idle and word not in lesser}
                if not odd & _VOCABULARY and (is_telling or odd <= set(path)):
                    cost = len(rest) + sum(word in lesser for word in rest)
                    ranks.append(Rank(bool(odd), tier, cost))
        if ranks:
            found[field] = min(ranks)
    return found


def shared_prefix(header: Sequence[str]) -> str:
    """The unknown word that most of the names start with, as in `p_id` and `p_date`."""
    starts = Counter(words[0] for words in map(words_of, header) if len(words) > 1)
    word, count = (starts.most_common(1) or [("", 0)])[0]
    is_idle = len(word) == 1 or word not in _VOCABULARY
    return word if is_idle and count > max(2, len(header) / 2) else ""


def known_names(names: Iterable[str | None]) -> int:
    """How many different fields these names plainly stand for."""
    named = (fields_named(name).items() for name in names if name)
    return len(
        {next((f for f, rank in each if not rank.is_loose), None) for each in named} - {None}
    )


def _without_unit(name: str) -> str:
    return re.sub(r"(?<=\w)\s*[(\[].*[)\]]\s*$", "", normalize("NFKC", name))


@lru_cache(maxsize=4096)
def _unglued(token: str) -> tuple[str, ...]:
    """The known words that make up the whole token, if any do."""
    if token in _VOCABULARY:
        return (token,)
    for end in range(min(len(token) - 2, 12), 1, -1):
        if token[:end] in _VOCABULARY and (rest := _unglued(token[end:])):
            return (token[:end], *rest)
    return ()
