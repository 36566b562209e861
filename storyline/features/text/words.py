"""The content words of a text, as lemmas. Each distinct word is looked up once."""

import re
from collections.abc import Sequence
from functools import cache

import polars as pl

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
# Hiragana is left out: in Japanese it spells particles and endings.
_WORD = (
    rf"\p{{Han}}+|[\p{{Katakana}}ー]{{2,}}|[\p{{L}}--[{_UNSPACED}]][\p{{L}}\p{{M}}--[{_UNSPACED}]]+"
)
_CLITIC = r"n['’]t\b|['’](?:s|re|ve|ll|d|m)\b"
_HAN = re.compile(r"[\u2e80-\u2fdf\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_CHINESE_CONTENT_CLASSES = tuple("nvsijlt")
_STOP_WORD_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "sv", "da", "pl", "ru", "zh")

# The packaged English lists hold words that name events, such as fire, ring, home and serve.
_ENGLISH_FUNCTION_WORDS = frozenset(
    """
    a an the this that these those some any each every all both either neither no not none other
    another such own same more most much many few several less least enough
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one ones someone
    something anyone anything everyone everything who whom whose which what whatever where when why
    how be am is are was were been being have has had having do does did doing done will would wo
    ca shall should can cannot could may might must and or but nor so yet if then than because as
    while until till once although though whether unless since about above across after against
    along among around at before behind below beneath beside between beyond by during for from in
    inside into near of off on onto out outside over per through throughout to toward towards under
    up down upon via with within without again already also always away ever here there just never
    now often only quite rather really still too very well etc
    """.split()  # noqa: SIM905
)


def content_words(texts: pl.Series, languages: Sequence[str]) -> pl.Series:
    """For each text, its distinct lemmas in reading order, without function words."""
    words = (
        texts.str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(_CLITIC, "")
        .str.extract_all(_WORD)
        .to_frame("word")
        .with_row_index("text")
        .explode("word")
        .drop_nulls()
    )
    lexicon = pl.DataFrame(
        [(word, *_look_up(word, tuple(languages))) for word in words["word"].unique()],
        schema={
            "word": pl.String,
            "lemmas": pl.List(pl.String),
            "is_english": pl.Boolean,
            "is_foreign_function_word": pl.Boolean,
        },
        orient="row",
    )
    # "Hat", "war" and "door" are content in English, and function words among foreign ones.
    is_english = pl.col("is_english") & (pl.col("is_english").mean().over("text") > 0.5)
    lemmas = (
        words.join(lexicon, on="word", maintain_order="left")
        .filter(is_english | ~pl.col("is_foreign_function_word"))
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


def _look_up(word: str, languages: tuple[str, ...]) -> tuple[list[str], bool, bool]:
    import simplemma

    if _HAN.match(word):
        return _chinese_content_words(word), False, False
    if word in _ENGLISH_FUNCTION_WORDS:
        return [], True, False
    lemma = simplemma.lemmatize(word, languages).lower()
    is_english = len(word) > 2 and simplemma.is_known(word, "en")
    return [lemma], is_english or word == "go", word in _foreign_function_words()


def _chinese_content_words(run: str) -> list[str]:
    import rjieba

    return [
        word
        for word, word_class in rjieba.tag(run)
        if (word_class.startswith(_CHINESE_CONTENT_CLASSES) or word_class == "x")
        and word not in _foreign_function_words()
    ]


@cache
def _foreign_function_words() -> frozenset[str]:
    from stop_words import get_stop_words

    return frozenset(word for code in _STOP_WORD_LANGUAGES for word in get_stop_words(code))
