"""Finds the records in a JSON or XML document, however they are wrapped."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from storyline.loaders.tables.names import fields_named, known_names
from storyline.loaders.tables.nested import flatten

_WRAPPERS = frozenset(["photos", "photo", "images", "data", "rows", "records", "items", "results"])
_INHERITED = frozenset(["user_id", "privacy", "is_public", "is_private"])


def records_in(value: Any) -> Iterator[Any]:
    """Each record; or, where one should be, whatever else is there."""
    if isinstance(value, list) and _starts_with_header(value):
        yield from records_in({"columns": value[0], "data": value[1:]})
    elif isinstance(value, list):
        for item in value:
            yield from records_in(item)
    elif not isinstance(value, dict):
        yield value
    elif "features" in value and value.get("type") == "FeatureCollection":
        yield from _features(value)
    elif value.get("type") == "Feature":
        yield from _features({"features": [value]})
    elif (rows := _transposed(value)) is not None:
        yield from rows
    elif keys := _collections(value):
        # Such as the owner that a list of photos is under.
        own = flatten({key: inner for key, inner in value.items() if key not in keys})
        shared = {
            name: cell for name, cell in own.items() if _INHERITED & fields_named(name).keys()
        }
        for key in keys:
            # A record's key stands in for its id, unless it merely counts.
            named = {"key.id": key} if re.fullmatch(r"\d{6,}", key) else {}
            named = named if isinstance(value[key], dict) else {}
            for record in records_in(value[key]):
                yield shared | named | record if isinstance(record, dict) else record
    else:
        yield value


def _starts_with_header(rows: list[Any]) -> bool:
    is_table = rows and all(isinstance(row, list) for row in rows)
    return bool(is_table) and all(type(n) is str for n in rows[0]) and known_names(rows[0]) > 1


def _features(collection: dict[str, Any]) -> Iterator[Any]:
    """GeoJSON is in degrees, unless it names another system as it once could."""
    system = str(flatten(collection.get("crs"), "crs").get("crs.properties.name"))
    code = re.search(r"EPSG:+(\d+)$", system)
    for feature in collection["features"] or ():
        if not isinstance(feature, dict) or not isinstance(feature.get("properties") or {}, dict):
            yield None
            continue
        shape = flatten(feature.get("geometry"), "geometry").get("geometry")
        if code and shape:
            shape = f"SRID={code[1]};{shape}"
        named = {"feature.id": feature["id"]} if "id" in feature else {}
        yield named | (feature.get("properties") or {}) | {"geometry": shape}


def _transposed(value: dict[str, Any]) -> Iterator[dict[str, Any]] | None:
    """The rows of a table that is saved column by column, or with its names apart, as by pandas."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(type(r) is list for r in rows):
        return (dict(zip(map(str, names), row, strict=False)) for row in rows)
    columns = value.values()
    if not all(isinstance(each, dict | list) for each in columns) or known_names(value) < 2:
        return None
    if all(isinstance(each, list) for each in columns) and len(set(map(len, columns))) == 1:
        if all(isinstance(cell, dict) for each in columns for cell in each[:1]):
            return None
        return (dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True))
    first = next(iter(columns))
    if not all(isinstance(each, dict) and each.keys() == first.keys() for each in columns):
        return None
    if "_content" in first:
        return None
    # The row labels are the ids, where the frame had those for its index.
    label = "index.id" if all(re.fullmatch(r"\d{6,}", key) for key in first) else "index"
    return ({label: key} | {name: cells[key] for name, cells in value.items()} for key in first)


def _collections(value: dict[str, Any]) -> list[str]:
    """The keys under which a wrapper has its records. A record itself has none."""
    names = tuple(value)
    if len(names) < 200 and is_photo(names):
        return []
    inner = {key: each for key, each in value.items() if _holds_objects(each)}
    lists = [key for key in inner if key.lower() in _WRAPPERS and isinstance(value[key], list)]
    if lists or not inner:
        return lists
    scores = {key: _score(each) for key, each in inner.items()}
    best = max(scores.values())
    # One nested object beside a record's own fields is a part of that record.
    is_wrapper = best > known_names(value.keys() - inner.keys()) and (
        known_names(value) < 2
        or any(isinstance(inner[key], list) for key in inner if scores[key] == best)
    )
    least = best if any(isinstance(each, list) for each in inner.values()) else 2
    keys = [key for key in inner if scores[key] >= least] if is_wrapper and best > 1 else []
    # Records have the same fields; the parts of one record, such as photo and place, do not.
    parts = [value[key].keys() for key in keys[:2] if isinstance(value[key], dict)]
    is_record = len(parts) == 2 and parts[0].isdisjoint(parts[1]) and all(map(known_names, parts))
    return [] if is_record else keys


@lru_cache(maxsize=256)
def is_photo(names: tuple[str, ...]) -> bool:
    """Whether a record with these keys has a time of taking."""
    times = (fields_named(name).get("taken_at") for name in names)
    return any(rank and rank.tier < 2 for rank in times)


def _holds_objects(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _score(value: Any) -> int:
    first = next(records_in(value), None)
    return known_names(flatten(first)) if isinstance(first, dict) else 0
