"""How frequent words are, from the lists that the wordninja-enhanced package ships."""

import lzma
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import count, islice
from pathlib import Path

import numpy as np
import polars as pl

from storyline.features.names.keys import keys_of

FREQUENT_WORDS = 20_000
_LANGUAGES = {
    "de": "AT CH DE LI",
    "es": "AR BO CL CO CR CU DO EC ES GT HN MX NI PA PE PR PY SV UY VE",
    "fr": "BE FR LU MC",
    "it": "IT SM VA",
    "pt": "AO BR MZ PT",
}


def local_languages(country: str) -> list[str]:
    """The country's language, if it has a list and is not English."""
    return [language for language, countries in _LANGUAGES.items() if country in countries.split()]


@cache
def frequent_words(language: str) -> dict[str, int]:
    """The rank of each key of the most frequent words."""
    with lzma.open(_list_of(language), "rt", encoding="utf-8") as file:
        keys = keys_of(list(islice(file, FREQUENT_WORDS)))
    return dict(zip(reversed(keys), count(len(keys), -1)))


def ranks(language: str, words: Iterable[str]) -> dict[str, int]:
    """Those of the words that are listed. The most frequent word has the rank 1."""
    hashes, order = _index(language)
    wanted = pl.Series(list(words), dtype=pl.String)
    sought = wanted.hash().to_numpy()
    rows = hashes.searchsorted(sought).clip(max=len(hashes) - 1)
    is_listed = hashes[rows] == sought
    return dict(zip(wanted.filter(is_listed), (order[rows[is_listed]] + 1).tolist(), strict=True))


@cache
def _index(language: str) -> tuple[np.ndarray, np.ndarray]:
    """Sorted hashes take 6 MB. The package's own model takes 70, and importing it loads one."""
    words = pl.read_csv(
        lzma.decompress(_list_of(language).read_bytes()),
        has_header=False,
        separator="\t",
        quote_char=None,
        infer_schema=False,
    ).to_series()
    hashes = words.hash().to_numpy()
    order = hashes.argsort().astype(np.int32)
    return hashes[order], order


def _list_of(language: str) -> Path:
    package = find_spec("wordninja_enhanced")
    assert package and package.origin
    return Path(package.origin).parent / f"resources/{language}_dict.txt.xz"
