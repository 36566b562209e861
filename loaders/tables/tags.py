"""Cells of tags, parted into one tag a line."""

import polars as pl

from storyline.loaders.values.text import mend

_PRINTED_LIST = r"""^(\[|\{|c\(|\(u?['"]|character\(0\)|set\(\))"""
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""


class TagSplitter:
    """The column as a whole tells whether `new york` is one tag or two."""

    def __init__(self) -> None:
        self._separator: str | None = None

    def split(self, cells: pl.Series) -> pl.Series:
        cells = mend(cells, cells.str.contains(_PRINTED_LIST), _from_printed_list)
        cells = mend(cells, cells.str.starts_with("#"), _from_hashtags)
        if self._separator is None and (filled := cells.drop_nulls().head(10_000)).len():
            counts = {mark: filled.str.contains(mark, literal=True).sum() for mark in ",;|"}
            mark = max(counts, key=lambda each: counts[each])
            self._separator = mark if 10 * counts[mark] >= len(filled) else " "
        if self._separator != " ":
            parted = cells.str.replace_all(self._separator or ",", "\n", literal=True)
            return cells.zip_with(cells.str.ends_with("\n"), parted)
        parted = cells.str.replace_all(" ", "\n", literal=True)
        rows = cells.str.contains_any([",", '"', "\n"]).arg_true()
        return parted.scatter(rows, _from_phrases(cells.gather(rows))) if len(rows) else parted


def _from_printed_list(cells: pl.Series) -> pl.Series:
    """['old town', 'coffee'] and the like, as Python, R or a database prints a list.

    The line end that it closes with marks a cell as parted.
    """
    inner = cells.str.replace_all(r"^(character\(0\)|set\(\)|\[|\{|c?\()|[\]})]$", "")
    items = inner.str.extract_all(rf"u?(?:{_QUOTED})|[^,\s][^,]*")
    bare = pl.element().str.replace(r"""(?s)^u?['"](.*)['"]$""", "$1")
    return items.list.eval(bare.str.replace_all(r"""\\(['"\\])""", "$1")).list.join("\n") + "\n"


def _from_hashtags(cells: pl.Series) -> pl.Series:
    return cells.str.replace_all(r"[\s,;|]*#", "\n") + "\n"


def _from_phrases(cells: pl.Series) -> pl.Series:
    """The odd cells of a column that parts tags by spaces: "old town" coffee, or commas."""
    cell = pl.lit(cells)
    phrases = cell.str.extract_all(r'"[^"]*"|\S+').list.join("\n").str.replace_all('"', "")
    return pl.select(
        pl.when(cell.str.ends_with("\n"))
        .then(cell)
        .when(cell.str.contains("[,\n]"))
        .then(cell.str.replace_all(",", "\n"))
        .otherwise(phrases)
    ).to_series()
