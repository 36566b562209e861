"""How a phrase is shown: as most people write it, and else as a name would be written."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import polars as pl

from storyline.features.names.gazetteer import Town
from storyline.features.text import function_words

SHORTEST_PIECE = 4
_LANGUAGES = {
    "de": "AT CH DE LI",
    "es": "AR BO CL CO CR CU DO EC ES GT HN MX NI PA PE PR PY SV UY VE",
    "fr": "BE FR LU MC",
    "it": "IT SM VA",
    "pt": "AO BR MZ PT",
}
_GERMAN_FIRST_WORD = r".*e[rs]?|bahnhof|burg|hotel|sankt|schloss|villa"


def spellings(uses: pl.DataFrame, phrases: Collection[str], *, as_names: bool) -> dict[str, str]:
    """The commonest spelling of each phrase. A title beats a tag that may be run together.

    People leave out accents and apostrophes, and in names capitals, more often than they add
    them. Other phrases get capitals only if few write them in lower case.
    """
    spelling = pl.col("spelling")
    is_lower = spelling == spelling.str.to_lowercase()
    is_shouted = (spelling == spelling.str.to_uppercase()) & ~is_lower
    case = 1 + 19 * (~is_lower & ~is_shouted) if as_names else 1 + 3 * is_lower
    marks = 1 + 2 * (spelling.str.normalize("NFD").str.contains(r"[\u0300-\u036f'’]") & as_names)
    spelled = (
        uses.filter(pl.col("phrase").is_in(list(phrases)))
        .group_by("phrase", "spelling")
        .agg(
            users=pl.col("user_id").n_unique(),
            is_spaced=((pl.col("words") > 1) | ~pl.col("is_tag")).any(),
        )
        .sort("is_spaced", pl.col("users") * case * marks, spelling, descending=[True, True, False])
        .unique("phrase", keep="first")
    )
    return dict(spelled.select("phrase", "spelling").rows())


def as_name(spelling: str, towns: Sequence[Town]) -> str:
    """With capitals and spaces, if it has come from tags that have none."""
    if not (spelling.islower() or (spelling.isupper() and len(spelling) > 4)):
        return spelling
    words = spelling.lower().split()
    if len(words) == 1:
        words = _split(words[0], towns)
    inner = [word if _is_particle(word) else _capitalised(word) for word in words[1:-1]]
    return " ".join([_capitalised(words[0]), *inner, *map(_capitalised, words[1:][-1:])])


def _capitalised(word: str) -> str:
    if len(word) > 2 and re.fullmatch("[b-df-hj-np-tv-xz]+", word):
        return word.upper()
    return re.sub(r"(?:^|(?<=-)|(?<=\b\w['’]))\w", lambda letter: letter[0].upper(), word)


def _is_particle(word: str) -> bool:
    return len(word) <= 5 and (word in function_words.ENGLISH or word in function_words.foreign())


def _split(tag: str, towns: Sequence[Town]) -> list[str]:
    """The fewest words of the country's language or of English that spell a tag."""
    if len(tag) < 2 * SHORTEST_PIECE or not re.fullmatch(r"[a-zß-ɏ]+", tag):
        return [tag]
    for name in (town.name.lower() for town in towns if town.is_city):
        if tag.endswith(name) and (rest := tag.removesuffix(name)):
            return [*_split(rest.upper() if len(rest) < 3 else rest, towns), name]
    country = towns[0].country if towns else ""
    local = [language for language, countries in _LANGUAGES.items() if country in countries.split()]
    for language in [*local, "en"]:
        # Flickr turns ß into s.
        vowels = re.finditer("[aeiouäöü](?=s)", tag) if language == "de" else ()
        forms = [tag, *(f"{tag[: vowel.end()]}ß{tag[vowel.end() + 1 :]}" for vowel in vowels)]
        if splits := list(filter(_is_plausible, map(_splitter(language).split, forms))):
            words = min(splits, key=len)
            has_town = any(town.name.lower() in words for town in towns)
            is_one_word = language == "de" and _is_compound(words) and not has_town
            return ["".join(words)] if is_one_word else words
    return [tag]


def _is_plausible(words: list[str]) -> bool:
    """An unknown name falls into syllables, which a phrase does not."""
    return min(len(words[0]), len(words[-1])) >= SHORTEST_PIECE and all(
        len(word) >= SHORTEST_PIECE or (len(word) > 1 and _is_particle(word)) for word in words
    )


def _is_compound(words: list[str]) -> bool:
    """German writes two nouns as one, unless the first is a title, as in "Schloss Salem"."""
    from simplemma import is_known

    is_apart = re.fullmatch(_GERMAN_FIRST_WORD, words[0]) and len(words[-1]) > SHORTEST_PIECE
    return len(words) == 2 and not is_apart and not is_known(words[1], "en")


@cache
def _splitter(language: str) -> Any:
    from wordninja_enhanced import LanguageModel

    return LanguageModel(language)
