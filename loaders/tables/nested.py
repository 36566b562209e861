"""Tables of nested records: JSON, XML, and cells in which a program has printed its objects."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import polars as pl

from storyline.loaders.files.documents import parse_json, parse_printed, text_of
from storyline.loaders.records import Rejection
from storyline.loaders.tables.table import SAMPLE_ROWS, Rows, Table, frames_of
from storyline.loaders.values.positions import geojson_as_text

_PRINTED = re.compile(r"""\[?\{\s*u?['"]|b['"].*['"]$""")


def flatten(value: Any, name: str = "") -> dict[str, Any]:
    """Fields by their path, such as `owner.nsid`. A list of objects gives a list per field."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        lists: dict[str, Any] = {}
        for item in value:
            for path, cell in flatten(item, name).items():
                lists.setdefault(path, []).append(cell)
        return lists
    if not isinstance(value, dict):
        return {name: value}
    if "coordinates" in value and "type" in value:
        return {name: geojson_as_text(value)}
    fields: dict[str, Any] = {}
    for key, inner in value.items():
        if key != "_content":
            path = f"{name}.{key}" if name else str(key)
            if isinstance(inner, dict | list):
                fields |= flatten(inner, path)
            else:
                fields[path] = inner
        elif name and (len(value) == 1 or (text_of(inner) or "").strip()):
            fields[name] = inner
    return fields


def record_table(records: Callable[[], Iterable[tuple[int, Any]]]) -> Table:
    """Numbered objects, whose fields are the columns."""
    has_lists: dict[str, bool] = {}
    first: list[dict[str, Any]] = []
    for _, record in records():
        if isinstance(record, dict):
            fields = flatten(record)
            for key, value in fields.items():
                has_lists[key] = has_lists.get(key) or isinstance(value, list)
            if len(first) < SAMPLE_ROWS:
                first.append(fields)
    # Where some records have an object, the others have a null or an empty list.
    parents = {key[: end.start()] for key in has_lists for end in re.finditer(r"\.", key)}
    keys = [k for k in has_lists if k not in parents or any(text_of(f.get(k)) for f in first)]

    def row(place: int, record: Any, wanted: Sequence[int]) -> Any:
        if isinstance(record, dict):
            fields = flatten(record)
            return place, [text_of(fields.get(keys[index])) for index in wanted]
        if isinstance(record, Rejection):
            return record
        return Rejection("malformed_row", "It is not a JSON object.", place=place)

    return Table(
        [text_of(key) or "" for key in keys],
        lambda wanted, _least: frames_of((row(*each, wanted) for each in records()), wanted),
        [[text_of(fields.get(key)) for key in keys] for fields in first],
        list_columns=[index for index, key in enumerate(keys) if has_lists[key]],
    )


def unpacked(table: Table) -> Table:
    """The table, with a column for each field of cells such as `{'nsid': '12@N00'}`."""
    header, lists = list(table.header), set(table.list_columns)
    sources: dict[int, tuple[int, str]] = {}
    for index in range(len(table.header)):
        cells = list(filter(None, table.values(index)))
        printed = list(filter(_PRINTED.match, cells))
        # One title in braces is a title.
        is_packed = 2 * len(printed) >= len(cells) - cells.count("[]") - cells.count("{}")
        records = [_fields_in(cell) for cell in printed if is_packed or "_content" in cell]
        for path in dict.fromkeys(path for fields in records for path in ("~", *fields)):
            column = index if path == "~" else len(header)
            header += [table.header[index] + path[1:]] * (path != "~")
            sources[column] = index, path
            if any(isinstance(fields.get(path), list) for fields in records):
                lists.add(column)
        if records and not any("~" in fields for fields in records):
            header[index] = ""
    if not sources:
        return table

    def cell_of(text: str | None, path: str) -> str | None:
        return text and text_of(_fields_in(text).get(path))

    def read(wanted: Sequence[int], least: int) -> Rows:
        needed = sorted({sources.get(index, (index,))[0] for index in wanted})
        for rows in table.read(needed, min(least, needed[-1] + 1)):
            if isinstance(rows, Rejection):
                yield rows
                continue
            yield rows.with_columns(
                pl.Series(
                    str(column), [cell_of(text, path) for text in rows[str(index)]], pl.String
                )
                for column, (index, path) in sources.items()
                if column in wanted
            )

    sample = []
    for row in table.sample:
        filled = [*row[: len(table.header)], *[None] * len(header)][: len(header)]
        for column, (index, path) in sources.items():
            filled[column] = cell_of(row[index], path) if index < len(row) else None
        sample.append(filled)
    return replace(table, header=header, read=read, sample=sample, list_columns=lists)


@lru_cache(maxsize=SAMPLE_ROWS)
def _fields_in(text: str) -> dict[str, Any]:
    """What JSON or Python's own notation says, under the name `~`. Other text stays as it is."""
    value: Any = None
    if text in ("[]", "{}"):
        return {}
    if _PRINTED.match(text) and (value := parse_json(text)) is None:
        value = parse_printed(text)
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return flatten(text if value is None else value, "~")
