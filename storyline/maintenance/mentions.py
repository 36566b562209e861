"""Finds a person's id or alias in what other people wrote, and takes it out."""

import re
from collections.abc import Iterable
from urllib.parse import quote as percent_encoded
from urllib.parse import quote_plus

from storyline.database.connection import Database
from storyline.database.sqlfiles import quote
from storyline.database.topics import MODEL, mark_changed
from storyline.runtime.progress import log

PHOTO_TABLES = ("photos", "photo_topics", "photo_extras", "source_albums", MODEL)
KEY_KINDS = {"album_id": "album", "group_id": "group"}

_AT_SIGNS = ("", "_", "-", " ", "\N{FULLWIDTH COMMERCIAL AT}", "&#64;", "&#x40;")
_SLASH = "(?:/|%(?:25)*2[Ff])"


def patterns(ids: list[str]) -> dict[str, str]:
    """`anywhere` is any of the ids as a word. The others match only where it must be the person.

    A plain name such as "anna" may be another Anna, unless it is part of an address. `in_text`
    takes Flickr's addresses for that, and `in_key`, for links and ids, any folder of that name.
    """
    certain = [_spelt(each) for each in ids if re.search(r"\d{6}|\D.*\d|\d.*\D", each)]
    in_text = [*certain, *(f"(?:photos|people){_SLASH}{_spelt(each)}" for each in ids)]
    folders = [f"(?:^|{_SLASH}){_spelt(each)}{_SLASH}" for each in ids if not each.isdigit()]
    return {
        "anywhere": _word(map(_spelt, ids)),
        "in_text": _word(in_text),
        "in_key": "|".join([_word(in_text), *folders]),
    }


def scrub_mentions(database: Database, ids: list[str]) -> None:
    found = patterns(ids)
    mentioning = database.rows("scrub_mentions", **found)
    mark_changed(database, PHOTO_TABLES, [topic for (topic,) in mentioning])
    for name, table in database.tables.items():
        for column in KEY_KINDS.keys() & table.columns:
            # Not [forgotten], which could make two albums one.
            [(count,)] = database.execute(
                f"UPDATE {table.path} SET {column} = _internal.pseudonym($kind, {column}) "
                f"WHERE regexp_matches({column}, $in_key)",
                kind=KEY_KINDS[column],
                **found,
            )
            if count and "topic" not in table.columns:
                mark_changed(database, [name])


def warn_of_mentions(database: Database, ids: list[str]) -> None:
    """Some cannot be changed: other people's ids, the paths of their pictures, a user's tables."""
    found = patterns(ids)
    left = [
        f"{table}.{column}"
        for schema, table, column in database.rows("text_columns")
        if database.execute(
            f"SELECT 1 FROM {quote(schema)}.{quote(table)} "
            f"WHERE regexp_matches({quote(column)}::VARCHAR, $in_text) LIMIT 1",
            **found,
        )
    ]
    if left:
        log.warning(
            "The id is still part of values that are not ours to change: %s.", ", ".join(left)
        )


def _spelt(id_: str) -> str:
    """As it is, and as links, HTML, file names and tags write it."""
    encoded = percent_encoded(id_, safe="")
    spellings = {id_, encoded, percent_encoded(encoded), quote_plus(id_)}
    spellings |= {id_.replace("@", sign) for sign in _AT_SIGNS}
    longest_first = sorted(spellings, key=lambda each: (-len(each), each))
    # A short one in another case, such as U2, is likely to mean something else.
    return f"(?{'i' * (len(id_) >= 6)}:{'|'.join(map(re.escape, longest_first))})"


def _word(alternatives: Iterable[str]) -> str:
    """Only ASCII continues a word: Chinese, for one, sets none apart by spaces."""
    return f"(^|[^A-Za-z0-9]|%(?:25)*[0-9A-Fa-f]{{2}})(?:{'|'.join(alternatives)})+($|[^A-Za-z0-9])"
