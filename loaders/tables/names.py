"""What a column's name says that it holds, judged by its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from storyline.loaders.tables import vocabulary
from storyline.loaders.tables.vocabulary import IDLE, IDLE_FOR, LESSER_FOR, NAMES

FIELDS = tuple(NAMES)[: list(NAMES).index("clock") + 1]
TIME_PARTS = tuple(NAMES)[len(FIELDS) :]

_MEANINGS = {
    word: meaning for meaning, words in vocabulary.SYNONYMS.items() for word in words.split()
}
_PATTERNS = {
    field: [
        (tier, re.sub("[ +]", "", name), set(name.rstrip("+").split()), name.endswith("+"))
        for tier, names in enumerate(f"{field.replace('_', ' ')}, {text}".split("|"))
        for name in filter(None, map(str.strip, names.split(",")))
    ]
    for field, text in NAMES.items()
}
_IDLE_WORDS = {
    field: set(f"{IDLE} {IDLE_FOR.get(field, '')} {LESSER_FOR.get(field, '')}".split())
    for field in NAMES
}
_VOCABULARY = {
    *(word for patterns in _PATTERNS.values() for *_, words, _ in patterns for word in words),
    *(word for words in _IDLE_WORDS.values() for word in words),
    *vocabulary.ELSEWHERE.split(),
    *_MEANINGS,
}
# Most words of two letters would be found in a longer one by chance: `mode` is no month.
_PARTS = {word for word in _VOCABULARY if len(word) > 2 or not word.isascii()}
_PARTS |= {"id", "at", "is", "on", "of", "by", "xp", "tz"}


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


@lru_cache(maxsize=4096)
def plain_name(name: str | None) -> str:
    """A column's name without its case, spacing, punctuation and unit."""
    return re.sub(r"[\W_]+", "", _without_unit(name or "").casefold())


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`GPSLatitude`, `date_taken` and `datetaken` each have two."""
    if len(name) == 10:
        name = next((full for full in vocabulary.CUT_SHORT if full.startswith(name.lower())), name)
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", _without_unit(name)
    ).casefold()
    bare = normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFD", spaced)))
    tokens = re.findall(r"[^\W\d_]+|\d+", bare)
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
    present = set(words)
    found: dict[str, Rank] = {}
    for field, patterns in _PATTERNS.items():
        idle, lesser = _IDLE_WORDS[field], LESSER_FOR.get(field, "").split()
        ranks = []
        for tier, glued, pattern, is_telling in patterns:
            if plain == glued:
                is_own = re.sub(r"\W+", "_", name.strip().lower()) == field
                ranks.append(Rank(False, tier, -1 if is_own else int(name.startswith("_"))))
            elif pattern <= present:
                rest = [word for word in words if word not in pattern]
                odd = {word for word in rest if word not in idle and word != prefix}
                if not odd & _VOCABULARY and (is_telling or odd <= set(path)):
                    cost = len(rest) + sum(word in lesser for word in rest)
                    ranks.append(Rank(bool(odd), tier, cost))
        if ranks:
            found[field] = min(ranks)
    # After a join, R and pandas end the names that both tables have in x and y.
    if not found and (joined := re.fullmatch(r"(.+)[._]([xy])", name)):
        more = 2 + (joined[2] == "y")
        inner = fields_named(joined[1], prefix)
        return {field: rank._replace(cost=rank.cost + more) for field, rank in inner.items()}
    return found


def is_unknown(name: str) -> bool:
    """Whether no word of a name is known, so that only the values can tell what it holds."""
    return not _VOCABULARY.difference(IDLE.split()).intersection(words_of(name))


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
    if token in _PARTS:
        return (token,)
    # One letter is a word in Chinese, but in English a chance.
    least = 2 if token.isascii() else 1
    for end in range(min(len(token) - least, 12), least - 1, -1):
        if token[:end] in _PARTS and (rest := _unglued(token[end:])):
            return (token[:end], *rest)
    return ()
