"""What the spellings of one phrase have in common."""

import polars as pl


def key_of(text: pl.Expr) -> pl.Expr:
    """Without case, accents and spaces, so that `pontdenormandie` is "Pont de Normandie"."""
    return folded(letters_of(text))


def letters_of(text: pl.Expr) -> pl.Expr:
    return (
        text.str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(r"[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]", "")
    )


def folded(letters: pl.Expr) -> pl.Expr:
    """People type ü as ue, and Flickr turns the ß of a tag into one s."""
    return (
        letters.str.replace("^(?:sainte?|sankt)", "st")
        .str.replace_all("[sß]{2,}|ß", "s")
        .str.replace_all("([aou])e+", "$1")
    )


def skeleton(letters: pl.Expr) -> pl.Expr:
    """Without whatever folding can change: a text's skeleton contains those of its phrases."""
    return letters.str.replace_many(
        ["saint", "sankt", "s", "ß", "e"], ["t", "t", "", "", ""], leftmost=True
    )


def keys_of(texts: list[str]) -> list[str]:
    return pl.select(key_of(pl.lit(pl.Series(texts, dtype=pl.String)))).to_series().to_list()
