"""Writes a tag as a name would be written."""

import re
from collections.abc import Sequence
from itertools import combinations
from math import inf, log

from storyline.features.names.gazetteer import Town
from storyline.features.names.word_ranks import local_languages, ranks
from storyline.features.text import function_words
from storyline.features.text.words import is_english

SHORTEST_PIECE, LONGEST_TAG = 4, 60
_GERMAN_FIRST_WORD = r".*e[rs]?|bahnhof|burg|hotel|sankt|schloss|villa"


def as_name(spelling: str, towns: Sequence[Town]) -> str:
    """With capitals and spaces, if it has come from tags that have none."""
    if not (spelling.islower() or (spelling.isupper() and len(spelling) > 4)):
        return spelling
    words = spelling.lower().split()
    if len(words) == 1:
        words = _split(words[0], towns)
    if len(words) > 1 and words[0] == "the":
        del words[0]
    inner = [word if _is_particle(word) else _capitalised(word) for word in words[1:-1]]
    return " ".join([_capitalised(words[0]), *inner, *map(_capitalised, words[1:][-1:])])


def _capitalised(word: str) -> str:
    if len(word) > 2 and re.fullmatch("[b-df-hj-np-tv-xz]+", word):
        return word.upper()
    return re.sub(r"(?:^|(?<=-)|(?<=\b\w['’]))\w", lambda letter: letter[0].upper(), word)


def _is_particle(word: str) -> bool:
    return len(word) <= 5 and (word in function_words.ENGLISH or word in function_words.foreign())


def _split(tag: str, towns: Sequence[Town]) -> list[str]:
    """The likeliest words of the country's language or of English that spell a tag."""
    if not 2 * SHORTEST_PIECE <= len(tag) <= LONGEST_TAG or not re.fullmatch(r"[a-zß-ɏ]+", tag):
        return [tag]
    for name in (town.name.lower().split() for town in towns if town.is_city):
        if (rest := tag.removesuffix("".join(name))) not in ("", tag):
            head = rest.removesuffix("of") or rest
            words = _split(head.upper() if len(head) < 3 else head, towns)
            return [*words, *rest.removeprefix(head).split(), *name]
    for language in [*local_languages(towns[0].country if towns else ""), "en"]:
        # Flickr turns ß into s.
        vowels = re.finditer("[aeiouäöü](?=s)", tag) if language == "de" else ()
        forms = [tag, *(f"{tag[: vowel.end()]}ß{tag[vowel.end() + 1 :]}" for vowel in vowels)]
        if splits := list(filter(_is_plausible, (_likeliest(form, language) for form in forms))):
            words = min(splits, key=len)
            has_town = any(town.name.lower() in words for town in towns)
            is_one_word = language == "de" and _is_compound(words) and not has_town
            return ["".join(words)] if is_one_word else words
    return [tag]


def _likeliest(text: str, language: str) -> list[str]:
    """The words that spell a text. By Zipf's law, a word's chance is about 1 / (13 * its rank)."""
    spans = combinations(range(len(text) + 1), 2)
    rank_of = ranks(language, {text[start:end] for start, end in spans})
    best: list[tuple[float, list[str]]] = [(0, [])]
    for end in range(1, len(text) + 1):
        cost, start = min(
            (best[start][0] + log(13 * rank_of.get(text[start:end], inf)), start)
            for start in range(end)
        )
        best.append((cost, [*best[start][1], text[start:end]]))
    return best[-1][1]


def _is_plausible(words: list[str]) -> bool:
    """An unknown name falls into syllables, which a phrase does not."""
    first, last = words[words[0] == "the"], words[-1]
    return min(len(first), len(last)) >= SHORTEST_PIECE and all(
        len(word) >= SHORTEST_PIECE or (len(word) > 1 and _is_particle(word)) for word in words
    )


def _is_compound(words: list[str]) -> bool:
    """German writes two nouns as one, unless the first is a title, as in "Schloss Salem"."""
    is_apart = re.fullmatch(_GERMAN_FIRST_WORD, words[0]) and len(words[-1]) > SHORTEST_PIECE
    return len(words) == 2 and not is_apart and not is_english(words[1])
