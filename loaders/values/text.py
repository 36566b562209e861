"""Text, tags, ids, flags and numbers. Each is mended only in the rows that need it."""

import re
from collections.abc import Callable, Sequence

import polars as pl

from storyline.features.text.markup import without_html

NO_VALUE = ["NULL", "null", "NA", "N/A", "n/a", "#N/A", "NaN", r"\N"]
NO_NUMBER = ["None", "nan", "NaT", "<NA>", "-"]
"""These stand for no value among numbers and times, but may be somebody's name."""

_YES = (
    "1 1.0 -1 true t yes y x ✓ ✔ ☑ ja j wahr waar oui vrai sí si sì sim verdadero verdadeiro vero "
    "tak prawda evet kyllä igen ano да истина 是 はい"
)
_NO = (
    "0 0.0 false f no n nein nee nej falsch onwaar non faux não falso nie fałsz hayır ei nem ne "
    "нет ложь 否 いいえ"
)
FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f\x{feff}\x{200b}"
# Combining marks and Hangul letters are what macOS takes characters apart into.
_UNTIDY = rf"[{_CONTROLS}\xa0\u0300-\u036f\u1100-\u11ff\u3099\u309a]|^\s|\s$|^$"
_THOUSANDS = r"^\d{1,3}([,. ]\d{3}){2,}$"


def mend(
    values: pl.Series, is_wrong: pl.Series, repair: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    if not is_wrong.any():
        return values
    rows = is_wrong.arg_true()
    return values.clone().scatter(rows, repair(values.gather(rows)))


def clean_text(values: pl.Series) -> pl.Series:
    """Composed, trimmed and free of control characters; NULL if nothing is left."""
    return mend(values, values.str.contains(_UNTIDY), _tidy)


def clean_description(values: pl.Series) -> pl.Series:
    return clean_text(mend(values, values.str.contains("[<&]"), without_html))


def clean_tags(values: pl.Series) -> pl.Series:
    """One tag a line, with no empty line."""
    values = clean_text(values)
    is_loose = values.str.contains_any([" \n", "\n ", "\n\n", "\t"])
    return mend(values, is_loose, lambda loose: loose.str.replace_all(r"\s*\n\s*", "\n"))


def clean_value(values: pl.Series, more_blanks: Sequence[str] = ()) -> pl.Series:
    """Clean text in which words such as NULL stand for no value."""
    blanks = [*NO_VALUE, *more_blanks]
    is_blank = f"^({'|'.join(map(re.escape, blanks))})$"

    def repair(untidy: pl.Series) -> pl.Series:
        tidy = _tidy(untidy)
        return _without(tidy, tidy.is_in(blanks))

    return mend(values, values.str.contains(f"{_UNTIDY}|{is_blank}"), repair)


def clean_id(values: pl.Series) -> pl.Series:
    """Undoes what a spreadsheet or a data frame does to a column of long numbers."""
    values = clean_value(values)
    first = first_value(values)
    if re.fullmatch(r"\d+\.0+", first) and values.str.contains(r"^\d+(\.0+)?$").all():
        return values.str.replace(r"\.0+$", "")
    if re.match(_THOUSANDS, first) and values.str.contains(r"^[\d,. ]+$").all():
        return without_thousands(values)
    return values


def first_value(values: pl.Series) -> str:
    return (len(values) and values[0]) or values.drop_nulls().head(1).str.join().item()


def without_thousands(values: pl.Series) -> pl.Series:
    return mend(values, values.str.contains(_THOUSANDS), lambda v: v.str.replace_all(r"\D", ""))


def clean_flag(values: pl.Series) -> pl.Series:
    """NULL for a blank, and for a word that is neither yes nor no."""
    words = values.str.strip_chars().str.to_lowercase()
    return words.replace_strict(FLAGS, default=None, return_dtype=pl.Boolean)


def clean_number(values: pl.Series) -> pl.Series:
    """NULL for a blank, and NaN for text that is no number."""
    numbers = values.cast(pl.Float64, strict=False)
    if numbers.null_count() > values.null_count():
        rows = (numbers.is_null() & values.is_not_null()).arg_true()
        numbers = numbers.scatter(rows, _spelled_numbers(values.gather(rows)))
    return _without(numbers, values.is_in(["NaN", "nan"])) if numbers.is_nan().any() else numbers


def _spelled_numbers(values: pl.Series) -> pl.Series:
    """With a decimal comma, a typographic minus or the apostrophe that marks text."""
    text = clean_value(values.str.normalize("NFKC"))
    digits = text.str.strip_prefix("'").str.replace(r"^[−–]\s*", "-").str.replace(",", ".")
    return _without(
        digits.cast(pl.Float64, strict=False).fill_null(float("nan")),
        text.is_null() | text.is_in(NO_NUMBER),
    )


def _without(values: pl.Series, is_unwanted: pl.Series) -> pl.Series:
    return values.clone().scatter(is_unwanted.arg_true(), None) if is_unwanted.any() else values


def _tidy(values: pl.Series) -> pl.Series:
    values = values.str.replace_all(r"\r\n?", "\n").str.replace_all("\xa0", " ", literal=True)
    values = values.str.replace_all(rf"\x1b\[[\d;]*m|[{_CONTROLS}]", "").str.strip_chars()
    return _without(values.str.normalize("NFC"), values == "")
