"""Flickr's licences, by id and by their old and new names."""

import re

_ATTRIBUTIONS = {
    "BY": "Attribution",
    "BY-SA": "Attribution-ShareAlike",
    "BY-ND": "Attribution-NoDerivs",
    "BY-NC": "Attribution-NonCommercial",
    "BY-NC-SA": "Attribution-NonCommercial-ShareAlike",
    "BY-NC-ND": "Attribution-NonCommercial-NoDerivs",
}
LICENSES = (
    "All Rights Reserved",
    *(f"CC {terms} 2.0" for terms in ("BY-NC-SA", "BY-NC", "BY-NC-ND", "BY", "BY-SA", "BY-ND")),
    "No known copyright restrictions",
    "United States Government Work",
    "CC0",
    "Public Domain Mark",
    *(f"CC {terms} 4.0" for terms in _ATTRIBUTIONS),
)
"""The names that are stored, in the order of Flickr's ids."""


def _key(name: str) -> str:
    return re.sub(r"\W|licen[cs]e", "", name.lower())


_BY_KEY = {
    **{_key(name): name for name in LICENSES},
    **{str(number): name for number, name in enumerate(LICENSES)},
    **{_key(old): f"CC {terms} 2.0" for terms, old in _ATTRIBUTIONS.items()},
    _key("Public Domain Dedication (CC0)"): "CC0",
    _key("Public Domain Work"): "Public Domain Mark",
}


def license_name(given: str) -> str | None:
    """None for a licence that is not known."""
    return _BY_KEY.get(_key(re.sub(r"^(\d+)\.0$", r"\1", given)))
