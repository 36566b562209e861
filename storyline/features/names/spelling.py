"""How a phrase is shown: as most people write it, and else as a name would be written."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

import polars as pl

from storyline.features.text import function_words

SHORTEST_PIECE = 4
_LANGUAGES = {
    "de": "AT CH DE LI",
    "es": "AR BO CL CO CR CU DO EC ES GT HN MX NI PA PE PR PY SV UY VE",
    "fr": "BE FR LU MC",
    "it": "IT SM VA",
    "pt": "AO BR MZ PT",
}


def spellings(uses: pl.DataFrame, phrases: Collection[str], *, as_names: bool) -> dict[str, str]:
    """The commonest spelling of each phrase. One with spaces beats a run-together tag.

    Names prefer capitals. Other phrases have them only if few write them in lower case.
    """
    spelling, users = pl.col("spelling"), pl.col("user_id").n_unique()
    is_lower = spelling == spelling.str.to_lowercase()
    is_shouted = (spelling == spelling.str.to_uppercase()) & ~is_lower
    case = (~is_lower & ~is_shouted) if as_names else is_lower
    spelled = (
        uses.filter(pl.col("phrase").is_in(list(phrases)))
        .group_by("phrase", "spelling")
        .agg(pl.col("words").max(), users=users)
        .with_columns(
            is_spaced=pl.col("words") > 1,
            weight=pl.col("users") * pl.when(case).then(20 if as_names else 4).otherwise(1),
        )
        .sort("is_spaced", "weight", "spelling", descending=[True, True, False])
        .unique("phrase", keep="first")
    )
    return dict(spelled.select("phrase", "spelling").rows())


def as_name(spelling: str, country: str) -> str:
    """With capitals and spaces, if it has come from tags that have none."""
    if not (spelling.islower() or (spelling.isupper() and len(spelling) > 4)):
        return spelling
    words = spelling.lower().split()
    if len(words) == 1:
        words = _split(words[0], country)
    inner = [word if _is_particle(word) else _capitalised(word) for word in words[1:-1]]
    return " ".join([_capitalised(words[0]), *inner, *map(_capitalised, words[1:][-1:])])


def _capitalised(word: str) -> str:
    if len(word) > 2 and re.fullmatch("[b-df-hj-np-tv-xz]+", word):
        return word.upper()
    return re.sub(r"(?:^|(?<=-)|(?<=\b\w['’]))\w", lambda letter: letter[0].upper(), word)


def _is_particle(word: str) -> bool:
    return len(word) <= 5 and (word in function_words.ENGLISH or word in function_words.foreign())


def _split(tag: str, country: str) -> list[str]:
    """The fewest words of the country's language or of English that spell a tag."""
    if len(tag) < 2 * SHORTEST_PIECE or not re.fullmatch(r"[a-zß-ɏ]+", tag):
        return [tag]
    local = [language for language, countries in _LANGUAGES.items() if country in countries.split()]
    for language in [*local, "en"]:
        forms = [tag]
        if language == "de":
            # Flickr turns ß into s.
            forms += [
                f"{tag[: s.start()]}ß{tag[s.end() :]}" for s in re.finditer("(?<=[aeiouäöü])s", tag)
            ]
        splits = [_splitter(language).split(form) for form in forms]
        if plausible := [words for words in splits if _is_plausible(words)]:
            return min(plausible, key=len)
    return [tag]


def _is_plausible(words: list[str]) -> bool:
    """An unknown name falls into syllables, which a phrase does not."""
    short = [word for word in words if len(word) < SHORTEST_PIECE]
    return all(_is_particle(word) and word not in (words[0], words[-1]) for word in short)


@cache
def _splitter(language: str) -> Any:
    from wordninja_enhanced import LanguageModel

    return LanguageModel(language)
