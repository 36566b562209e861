"""The name of a topic that the user has not named."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

from storyline.database.connection import Database
from storyline.loaders.files.walking import source_name
from storyline.loaders.formats.flickr import NSID

NEUTRAL = "photos"

_SAYS_NOTHING = re.compile(
    r"(photos?|pictures?|pics|images?|imgs?|dcim|flickr|posts|data(set)?|metadata|exports?|dumps?"
    r"|out(put)?|in(put)?|results?|table|raw|all|my|csv|json|files?|downloads|desktop|documents"
    r"|te?mp\w*|[\W_]|\d{1,3}(?!\d))*+",
    re.IGNORECASE,
)


def topic_name(database: Database, paths: Sequence[Path], people: Collection[str]) -> str:
    """After the source, but never after a person: a topic's name is in every export."""
    name = _source_name(paths) if paths else NEUTRAL
    words = _words(name)
    personal = [*people, *(each for (each,) in database.rows("staged_users"))]
    if name == NEUTRAL or not (NSID.search(name) or any(_spells(words, p) for p in personal)):
        return name
    # Two people's folders are two topics, and a folder that has grown is still the same one.
    holds_these = dict(database.rows("topics_holding_staged"))
    return next(each for each in _neutral_names() if holds_these.get(each, True))


def _source_name(paths: Sequence[Path]) -> str:
    """Of the one source, or of the folder that holds several. `rome/photos.csv` is `rome`."""
    shared = Path(os.path.commonpath([os.path.abspath(path) for path in paths]))  # noqa: PTH100
    own = source_name(shared)
    own = own if shared.is_dir() else re.sub(r"(\.\w{1,7})+$", "", own)
    names = [own]
    for folder in shared.parents[:2]:
        if folder == Path.home() or folder.parent.name in ("home", "Users", ""):
            break
        names.append(source_name(folder))
    return next((name for name in names if not _SAYS_NOTHING.fullmatch(name)), own or NEUTRAL)


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _spells(words: str, person: str) -> bool:
    """An id as short as 7 or `a` is in many a name by chance."""
    own = _words(person)
    return own == words or (len(own) >= (6 if own.isdigit() else 3) and f" {own} " in f" {words} ")


def _neutral_names() -> Iterator[str]:
    yield NEUTRAL
    yield from (f"{NEUTRAL}-{number}" for number in count(2))
