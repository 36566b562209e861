"""The content words of a text, as lemmas. Each distinct word is looked up once."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import polars as pl
lazy import rjieba
lazy from simplemma.strategies import DictionaryLookupStrategy

from storyline.features.text import function_words

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
CLITIC = r"n['’]t\b|['’](?:s|re|ve|ll|d|m)\b"
# Hiragana is left out: in Japanese it spells particles and endings.
_WORD = (
    rf"\p{{Han}}+|[\p{{Katakana}}ー]{{2,}}|[\p{{L}}--[{UNSPACED}]][\p{{L}}\p{{M}}--[{UNSPACED}]]+"
)
_HAN = re.compile(r"[\u2e80-\u2fdf\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_CHINESE_CONTENT_CLASSES = tuple("nvsijltx")
_CHINESE_NAME_CLASSES = ("nr", "ns", "nt", "nz", "x")

# Other words of two letters are codes: of a canton, an airline or an editing preset.
_SHORT_WORDS = frozenset({"ax", "dj", "go", "id", "ox", "tv"})

REMEMBERED_WORDS = 30_000

_REGULAR_ENDINGS = ("s", "ed", "ing")
_IRREGULAR_PLURALS = ("men", "children", "feet", "teeth", "geese", "mice")


def content_words(texts: pl.Series, languages: Sequence[str]) -> pl.Series:
    """For each text, its distinct lemmas in reading order, without function words."""
    words = (
        texts.str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(CLITIC, "")
        .str.extract_all(_WORD)
        .to_frame("word")
        .with_row_index("text")
        .explode("word")
        .drop_nulls()
    )
    lemmas = (
        looked_up(words, languages)
        .filter(~is_function_word_in_text())
        .select("text", "lemmas")
        .explode("lemmas")
        .drop_nulls()
        .group_by("text")
        .agg(pl.col("lemmas").unique(maintain_order=True))
    )
    everyone = texts.to_frame().with_row_index("text").select("text")
    return everyone.join(lemmas, on="text", how="left", maintain_order="left")["lemmas"].fill_null(
        []
    )


def looked_up(words: pl.DataFrame, languages: Sequence[str]) -> pl.DataFrame:
    """Adds `lemmas`, `is_function_word` and `is_common` to rows with a `word`.

    A common word is in the English or Chinese dictionary, and not as a name.
    """
    distinct, chosen = words["word"].unique(), tuple(languages)
    lexicon = pl.DataFrame(
        [_look_up(word, chosen) for word in distinct.to_list()],
        schema={"lemmas": pl.String, "is_common": pl.Boolean, "is_function_word": pl.Boolean},
        orient="row",
    ).with_columns(pl.col("lemmas").str.extract_all(r"\S+"), word=distinct)
    lexicon = lexicon.with_columns(is_homograph=pl.col("word").is_in(function_words.HOMOGRAPHS))
    return words.join(lexicon, on="word", maintain_order="left")


def is_function_word_in_text() -> pl.Expr:
    """For words that were looked up, by the id of their `text`: "hat" is none in an English one."""
    in_english = pl.col("is_common").mean().over("text") > 0.5
    return pl.col("is_function_word") & ~(in_english & pl.col("is_homograph"))


def is_english(word: str) -> bool:
    return _dictionary()(word, "en") is not None


@cache
def _dictionary() -> Callable[[str, str], str | None]:
    """The lemma of a word in a language, or None."""
    return DictionaryLookupStrategy().get_lemma


@lru_cache(REMEMBERED_WORDS)
def _look_up(word: str, languages: tuple[str, ...]) -> tuple[str, bool, bool]:
    """Its lemmas, whether it is common, and whether it is a function word in any language."""
    if word in function_words.ENGLISH:
        return "", True, True
    if word in function_words.foreign() and word not in _SHORT_WORDS:
        is_homograph = word in function_words.HOMOGRAPHS
        return _lemma(word, languages) if is_homograph else "", is_homograph, True
    if _HAN.match(word):
        return *_look_up_chinese(word), False
    if len(word) < 3 and word.isascii() and word not in _SHORT_WORDS:
        return "", False, False
    english = _dictionary()(word, "en")
    if english is None and languages == ("en",):
        return word, False, False
    return _lemma(word, languages), bool(english and english.islower()), False


def _lemma(word: str, languages: tuple[str, ...]) -> str:
    for language in languages:
        lemma = (_dictionary()(word, language) or "").lower()
        if lemma and (language != "en" or _is_english_inflection(word, lemma)):
            return lemma
    return word


def _is_english_inflection(word: str, lemma: str) -> bool:
    """Whether to believe the dictionary, which also takes "maria" for a form of "mare"."""
    if word.endswith(_REGULAR_ENDINGS + _IRREGULAR_PLURALS):
        return not lemma.startswith(word)
    # "Went", "threw" and "taken" are forms of verbs, and a verb has a form in -ing.
    gerunds = (f"{lemma}ing", f"{lemma[:-1]}ing", f"{lemma}{lemma[-1]}ing")
    is_other_form = lemma.startswith(word) or word.endswith(("a", "i", "er", "est"))
    return not is_other_form and any(map(is_english, gerunds))


def _look_up_chinese(run: str) -> tuple[str, bool]:
    tagged = rjieba.tag(run)
    content = [
        word
        for word, word_class in tagged
        if word_class.startswith(_CHINESE_CONTENT_CLASSES) and word not in function_words.foreign()
    ]
    is_listed = len(rjieba.cut(run, hmm=False)) == 1
    return " ".join(content), is_listed and not tagged[0][1].startswith(_CHINESE_NAME_CLASSES)
