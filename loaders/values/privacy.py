"""The words in which a source says who may see a photo."""

import polars as pl

from storyline.loaders.values.text import FLAGS, NO_VALUE, clean_value

UNCLEAR = "unclear"
"""The privacy of a row that is not ticked as public, while others are."""

_PUBLIC = (
    "public everyone open öffentlich publique público pública pubblico pubblica openbaar 公开 公開"
)
_PRIVATE = "private privat privé privée privado privada privato privata 私密 非公開"
_PRIVACIES = {
    **dict.fromkeys(_PUBLIC.split(), "public"),
    **dict.fromkeys([*_PRIVATE.split(), "only you", "only me"], "private"),
    **dict.fromkeys(
        ["restricted", "friends", "family", "friend & family", "friends & family"], "restricted"
    ),
    **dict.fromkeys(map(str.lower, NO_VALUE)),
}
MEANINGS: dict[str, dict[str, str | None]] = {
    "privacy": _PRIVACIES,
    "is_public": _PRIVACIES | {word: "public" if yes else "private" for word, yes in FLAGS.items()},
    "is_private": _PRIVACIES
    | {word: "private" if yes else "public" for word, yes in FLAGS.items()},
}
"""By field: the privacy that each word stands for, in lower case."""


def meaning_of(field: str, word: str) -> str | None:
    """A word that is not known is not taken for public."""
    return MEANINGS[field].get(word.lower(), "private" if field == "is_private" else "restricted")


def is_shown(values: pl.Series) -> pl.Series:
    """True only for a word that clearly means public; NULL for a blank."""
    public = [word for word, meaning in MEANINGS["is_public"].items() if meaning == "public"]
    return clean_value(values).str.to_lowercase().is_in(public)
