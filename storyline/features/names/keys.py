"""What the spellings of one phrase have in common."""

import polars as pl


def key_of(text: pl.Expr) -> pl.Expr:
    """Without case, accents and spaces, so that `pontdenormandie` is "Pont de Normandie".

    People type ü as ue, and Flickr turns the ß of a tag into one s.
    """
    return (
        text.str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(r"[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]", "")
        .str.replace("^(?:sainte?|sankt)", "st")
        .str.replace_all("[sß]+", "s")
        .str.replace_all("([aou])e+", "$1")
    )


def keys_of(texts: list[str]) -> list[str]:
    return pl.select(key_of(pl.lit(pl.Series(texts, dtype=pl.String)))).to_series().to_list()
