"""The phrases of photos' titles, descriptions and tags: the candidates for a name."""

from collections.abc import Sequence

import polars as pl
lazy import rjieba

from storyline.features.names.junk import is_junk, is_praise, is_time_or_light_verb
from storyline.features.names.keys import folded, key_of, letters_of
from storyline.features.text import function_words
from storyline.features.text.cleaning import clean_tags, clean_title, first_sentence
from storyline.features.text.words import CLITIC, UNSPACED, is_function_word_in_text, looked_up

MOST_WORDS = 6
MOST_WORDS_OF_A_SUBJECT = 4

_LETTER = rf"[\p{{L}}\p{{M}}--[{UNSPACED}]]"
# A phrase crosses no number and no punctuation, except that of "St. Mark's" or "Saint-Malo".
_NUMBER = rf"{_LETTER}*\p{{N}}(?:{_LETTER}|\p{{N}})*"
_MISDECODED = rf"{_LETTER}*\p{{Ll}}[ÃÂ]\S*"
_BREAK = rf"{_NUMBER}|{_MISDECODED}|[^\p{{L}}\p{{M}}'’.& \n-]| -|- |--|\.\.+"
_FULL_STOP = r"(\p{L}{3}|\p{Han})\."
_ELISION = r"^(?:[cdjlmnst]|qu)['’]"
# The dictionary has "cutting" and "dancing" as words of their own.
_VERB_ENDING = r"^(.{2,}?)(?:(?:(t)t|(p)p|(n)n|(m)m|(g)g)ing|([^aeiou])(?:ing|e))$"
_SAINT = r"^(?:st|sainte?|sankt|san|santa)$"
_GAP = " .&'’-"
_KANA = r"[\p{Katakana}ー]+|[\p{Hiragana}ー]+"
_TOKEN = rf"[{_GAP}]*(?:\p{{Han}}+|{_KANA}|{_LETTER}+(?:['’]{_LETTER}+)*)"


def phrases_in(
    photos: pl.DataFrame, key: str, *, as_lemmas: bool = False, by_capitals: bool = True
) -> pl.DataFrame:
    """One row per `key`, `spelling` and source, from `title`, `description` and `tags`.

    `phrase` is the key that spellings share; `as_lemmas`, "cutting a cake" is "cut the cake".
    `words` counts its content words, and `is_whole` says that punctuation bounds it.
    `is_common` marks plain words, such as "Sunset" and "night sky", but not "Market Square".

    `by_capitals`, a function word may start or end a phrase if these photos' titles capitalise it.
    Otherwise it always may, and a photo's phrases do not depend on the other photos.
    """
    sources = (("title", clean_title), ("description", first_sentence), ("tags", clean_tags))
    texts = pl.concat(
        given.select(key, clause=clean(given[name]) if len(given) else name, is_tag=name == "tags")
        for name, clean in sources
        for given in [photos.drop_nulls(name)]
    )
    clauses = (
        texts.lazy()
        .with_columns(_clauses(pl.col("clause")))
        .explode("clause")
        .with_columns(pl.col("clause").str.strip_chars())
        .filter(pl.col("clause") != "")
        .unique()
        .collect()
    )
    runs = _runs(_tokens(clauses["clause"].unique(), as_lemmas, by_capitals), as_lemmas)
    if not as_lemmas:
        # "St. Mark's Place" votes with the tag `stmarksplace`, and with "St. Mark Place".
        possessive = runs.filter(pl.col("spelling").str.contains("['’]s "))
        bare = key_of(pl.col("spelling").str.replace_all("['’]s ", " "))
        runs = pl.concat([runs, possessive.with_columns(phrase=bare)])
    return clauses.join(runs, on="clause").drop("clause")


def phrases_of(names: Sequence[str], *, as_lemmas: bool = False) -> pl.DataFrame:
    titles = pl.DataFrame({"title": names}, schema={"title": pl.String}).with_row_index("name")
    nothing = pl.lit(None, pl.String)
    return phrases_in(
        titles.with_columns(description=nothing, tags=nothing), "name", as_lemmas=as_lemmas
    )


def _clauses(texts: pl.Expr) -> pl.Expr:
    return (
        texts.str.replace_all("[´`‘]", "'")
        .str.normalize("NFKC")
        .str.replace_all("[_\t ]{2,}|[_\t]", " ")
        .str.replace_all(_FULL_STOP, "$1\n")
        .str.replace_all(_BREAK, "\n")
        .str.split("\n")
    )


def _tokens(clauses: pl.Series, as_lemmas: bool, by_capitals: bool) -> pl.DataFrame:
    """The words of each clause in order. `piece` is a word with the gap before it."""
    pieces = _with_chinese_cut(
        clauses.to_frame()
        .with_row_index("text")
        .with_columns(piece=pl.col("clause").str.extract_all(_TOKEN))
        .explode("piece")
        .drop_nulls()
    )
    tokens = pieces.join(
        _traits(pieces["piece"].unique(), as_lemmas), "piece", maintain_order="left"
    )
    is_first, is_last = pl.col("text").is_first_distinct(), pl.col("text").is_last_distinct()
    tokens = tokens.with_columns(
        is_first=is_first, is_last=is_last, is_function_word=is_function_word_in_text()
    )

    # A capital in mid-sentence makes a function word part of a name, as in "Los Gatos".
    inner = ~pl.col("is_first")
    capitals = (inner & pl.col("has_capital")).sum().over("word")
    is_name = (capitals > 1) & (capitals > 0.9 * inner.sum().over("word"))
    is_name = pl.col("may_be_name") & (is_name if by_capitals else True)
    is_content = ~pl.col("is_particle") & (is_name | ~pl.col("is_function_word"))
    follows_saint = inner & pl.col("is_saint").shift(fill_value=False)
    can_end = pl.col("is_content") & pl.col("can_end") & (~pl.col("is_owner") | pl.col("is_last"))
    # A syllable that ends a hyphenated word can end a name, as in "Senso-ji".
    is_attached = inner & pl.col("piece").str.contains("^-[A-Za-z]{2,3}$")
    is_continued = pl.col("piece").str.starts_with("-").shift(-1, fill_value=False)
    return tokens.with_columns(is_content=is_content).with_columns(
        pl.when(pl.col("is_content") | (not as_lemmas)).then("stem").otherwise(pl.lit("")),
        can_start=pl.col("is_content") & pl.col("can_start") & ~follows_saint,
        can_end=can_end | (is_attached & ~is_continued),
        is_telling=pl.col("is_content") & pl.col("is_telling") & ~pl.col("is_function_word"),
        is_common=pl.col("is_common") | pl.col("is_acronym"),
    )


def _traits(pieces: pl.Series, as_lemmas: bool) -> pl.DataFrame:
    """What holds of each piece wherever it stands."""
    written, word, lemma = pl.col("written"), pl.col("word"), pl.col("lemma")
    words = pieces.to_frame().with_columns(written=pl.col("piece").str.strip_chars_start(_GAP))
    words = words.with_columns(
        word=written.str.to_lowercase().str.replace_all(f"{CLITIC}|{_ELISION}", "")
    )
    is_code = word.str.contains("^[a-z]{2}$") & (pl.col("lemmas").list.len() == 0)
    cannot_end = is_praise(word) | is_code
    if as_lemmas:
        cannot_end |= is_time_or_light_verb(lemma)
    stem = lemma.str.replace(_VERB_ENDING, "$1$2$3$4$5$6$7") if as_lemmas else written
    return (
        looked_up(words, ["en"])
        .with_columns(lemma=pl.coalesce(pl.col("lemmas").list.first(), word))
        .with_columns(
            stem=letters_of(stem),
            has_capital=written.str.contains(r"^\p{Lu}\p{Ll}"),
            is_acronym=written.str.contains(r"^\p{Lu}{3,4}$"),
            is_particle=word.str.contains(r"^(?:\p{Hiragana}{1,3}|[a-z]?)$"),
            is_saint=word.str.contains(_SAINT),
            is_owner=written.str.contains("['’]s$"),
            may_be_name=~word.is_in(function_words.ENGLISH),
            can_start=~is_praise(word),
            can_end=~cannot_end,
            is_telling=~(is_code | is_junk(word) | is_junk(lemma)),
        )
        .drop("lemmas", "lemma")
    )


def _with_chinese_cut(pieces: pl.DataFrame) -> pl.DataFrame:
    runs = pieces["piece"].filter(pieces["piece"].str.contains(r"\p{Han}")).unique()
    if runs.is_empty():
        return pieces
    cuts = pl.DataFrame({"piece": runs, "cut": [_cut(run) for run in runs]})
    return (
        pieces.join(cuts, on="piece", how="left", maintain_order="left")
        .explode("cut")
        .with_columns(piece=pl.coalesce("cut", "piece"))
        .drop("cut")
    )


def _cut(piece: str) -> Sequence[str]:
    run = piece.lstrip(_GAP)
    first, *rest = rjieba.cut(run)
    return [piece.removesuffix(run) + first, *rest]


def _runs(tokens: pl.DataFrame, as_lemmas: bool) -> pl.DataFrame:
    """The runs of words that neither start nor end with a function word."""
    runs = tokens.with_row_index("last").filter("can_start")
    runs = runs.select(
        "clause",
        "last",
        "is_first",
        "is_telling",
        "is_common",
        spelling="written",
        phrase="stem",
        words=pl.lit(1),
        can_end="can_end",
        is_last="is_last",
    )
    found = [runs]
    for _ in range((MOST_WORDS_OF_A_SUBJECT if as_lemmas else MOST_WORDS) - 1):
        runs = runs.filter(~pl.col("is_last")).with_columns(pl.col("last") + 1)
        added = tokens[runs["last"]]
        runs = runs.with_columns(
            pl.col("spelling") + added["piece"],
            pl.col("phrase") + added["stem"],
            pl.col("words") + added["is_content"],
            pl.col("is_telling") | added["is_telling"],
            is_common=added["is_common"] & ~added["has_capital"],
            can_end=added["can_end"],
            is_last=added["is_last"],
        )
        found.append(runs)
    return (
        pl.concat(found)
        .filter("can_end", "is_telling", pl.col("spelling").str.len_chars() > 1)
        .select(
            "clause",
            "spelling",
            "words",
            "is_common",
            phrase=folded(pl.col("phrase")),
            is_whole=pl.col("is_first") & pl.col("is_last"),
        )
    )
