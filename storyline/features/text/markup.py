"""Strips HTML, and leaves other text in angle brackets, such as "Dinner at <Chez Paul>"."""

import html

import polars as pl

_ELEMENTS = """
    a abbr address article aside audio b bdi big blockquote body br button caption center cite code
    dd del details div dl dt em embed figcaption figure font footer form h1 h2 h3 h4 h5 h6 head
    header hr html i iframe img input ins kbd label li link mark meta nav o:p object ol p param pre
    q s script section small source span strike strong style sub summary sup table tbody td tfoot th
    thead time title tr tt u ul video wbr
""".split()  # noqa: SIM905
# Words after an element's name are attributes only if one has a value: <A Walk> is no link.
_TAG = rf"</?(?:{'|'.join(_ELEMENTS)})(?:\s[^<>=]*=[^<>]*|\s*/?)>"
_MARKUP = rf"(?is)<!--.*?-->|<!doctype[^<>]*>|{_TAG}"
_LINE_END = r"(?i)<br\s*/?>|</(?:p|div|li)>"


def without_html(texts: pl.Series) -> pl.Series:
    """The texts without elements and comments, and with their entities decoded."""
    texts = texts.str.replace_all(_LINE_END, "\n").str.replace_all(_MARKUP, "")
    entities = texts.str.extract_all(r"&#?[a-zA-Z0-9]{1,32};").explode().drop_nulls().unique()
    meanings = {entity: html.unescape(entity) for entity in entities}
    return texts.str.replace_many(meanings) if meanings else texts
