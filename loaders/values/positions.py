"""Positions as people and programs write them: degrees in any notation, and geometry."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import polars as pl
import pyarrow as pa
lazy import numpy as np
lazy import pyproj
lazy import shapely

from storyline.loaders.values.text import clean_number, clean_value, first_value, mend

SHAPE = r"(?i)^(SRID=\d+;)?(MULTI)?(POINT|POLYGON|LINESTRING)\b|^0[01][0-9a-f]{40,}$"
"""The start of a geometry as WKT, or the whole of it as WKB in hexadecimal."""

_NUMBER = r"\d+(?:[.,]\d+)?"
_UNIT = r"""(?:deg[a-z]*|[°o:dms'′’"”\s])+"""
_DEGREES = (
    rf"^'?(?<before>[NSEW])?\s*(?<sign>[-+−–])?(?<degrees>{_NUMBER})"
    rf"(?:{_UNIT}(?<minutes>{_NUMBER}))?(?:{_UNIT}(?<seconds>{_NUMBER}))?(?:{_UNIT})?"
    r"(?:(?<after>[NSEW])(?:orth|outh|ast|est)?)?$"
)
_PRINTED_PARTS = r"^[(\[]?([\d./]+)[,\n]\s*([\d./]+)[,\n]\s*([\d./]+)[)\]]?\s*([NSEW]?)$"
_HALF = r"[NSEW]?\s*[-+−]?\d[^,;|\n]*?"
_PAIR = (
    rf"^(?:c?\(|\[)?\s*({_HALF})\s*[,;|\n]\s*({_HALF})\s*[)\]]?$"
    # A height may follow. ISO 6709, in which videos have their place, parts them by signs alone.
    r"|^[(\[]?([-+]?\d+\.\d+)[\s:/,]*?([-+]?\b\d+\.\d+)(?:[\s,+-]+[\d.]+)?[/)\]]?$"
    r"|^(\d.*[NS])\s+(\d.*[EW])$"
)


def clean_degrees(values: pl.Series) -> pl.Series:
    """NULL for a blank, and NaN for text that is no angle. A hemisphere overrules a sign."""
    numbers = clean_number(values)
    rows = numbers.is_nan().arg_true()
    if rows.is_empty():
        return numbers
    text = values.gather(rows).str.normalize("NFKC").str.strip_chars()
    # Python prints EXIF's degrees, minutes and seconds as a list, perhaps of fractions.
    text = mend(text, text.str.contains(_PRINTED_PARTS), _from_printed_parts)
    # XMP parts the degrees from the minutes by a comma.
    text = text.str.replace(r"^(\d+),(\d+\.\d+)", "$1 $2")
    text = text.str.replace(r"^(\d+)-(\d+)-([\d.]+ ?[NSEW])$", "$1 $2 $3")
    parts = text.str.extract_groups(_DEGREES).struct.unnest()
    degrees, minutes, seconds = (
        pl.col(name).str.replace(",", ".").cast(pl.Float64)
        for name in ("degrees", "minutes", "seconds")
    )
    size = degrees + minutes.fill_null(0) / 60 + seconds.fill_null(0) / 3600
    is_negative = pl.coalesce("after", "before", "sign").str.contains("[-−–SW]")
    angle = pl.when(is_negative).then(-size).otherwise(size).round(7).fill_null(float("nan"))
    return numbers.scatter(rows, parts.select(angle).to_series())


def _from_printed_parts(texts: pl.Series) -> pl.Series:
    def number(group: str) -> pl.Expr:
        halves = pl.col(group).str.split("/").cast(pl.List(pl.Float64), strict=False)
        return (halves.list.first() / halves.list.get(1, null_on_oob=True).fill_null(1)).round(9)

    parts = texts.str.extract_groups(_PRINTED_PARTS).struct.unnest()
    return parts.select(pl.format("{} {} {} {}", *map(number, "123"), "4")).to_series()


def with_hemisphere(degrees: pl.Expr, hemisphere: pl.Expr) -> pl.Expr:
    """The text of an angle, with the hemisphere from a field of its own: S, or South."""
    letter = hemisphere.str.to_uppercase().str.extract(r"^\s*([NSEW])")
    lacks_one = degrees.str.contains(r"""[\d"'°)\]]\s*$""") & letter.is_not_null()
    return pl.when(lacks_one).then(degrees + " " + letter).otherwise(degrees)


def halves_of(pairs: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The two angles in cells such as `43.7, 10.4`, as text; NULL in any other cell."""
    groups = clean_value(pairs).str.extract_groups(_PAIR).struct.unnest()
    first, second = groups.select(pl.coalesce("1", "3", "5"), pl.coalesce("2", "4", "6"))
    return first, second


def shapes_of(texts: pl.Series) -> np.ndarray:
    """Shapely's geometries in degrees, from WKT or WKB; None where there is none."""
    texts = clean_value(texts)
    if re.fullmatch("[0-9a-fA-F]+", first_value(texts)):
        shapes = shapely.from_wkb(texts.to_numpy(), on_invalid="ignore")
        codes = shapely.get_srid(shapes)
    else:
        bare = texts.str.replace(r"(?i)^SRID=\d+;", "")
        shapes = shapely.from_wkt(bare.to_numpy(), on_invalid="ignore")
        codes = texts.str.extract(r"(?i)^SRID=(\d{1,9});").cast(pl.Int32).fill_null(0).to_numpy()
    for code in set(codes[codes > 0].tolist()):
        shapes[codes == code] = _in_degrees(shapes[codes == code], code)
    return shapes


def points_of(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The latitude and longitude of each geometry that is one point, as text."""
    shapes = shapes_of(texts)
    shapes[shapely.get_num_coordinates(shapes) != 1] = None
    points = shapely.centroid(shapes)
    lat, lon = (pl.Series(get(points), nan_to_null=True) for get in (shapely.get_y, shapely.get_x))
    return lat.cast(pl.String), lon.cast(pl.String)


def with_shapes_as_text(
    rows: pa.Table | pa.RecordBatch, systems: Mapping[str, Any]
) -> pl.DataFrame:
    """`systems` has the reference system of each column of WKB, which becomes WKT in degrees."""
    for name in systems.keys() & set(rows.column_names):
        column = rows[name]
        if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
            shapes = shapely.from_wkb(column.to_numpy(zero_copy_only=False), on_invalid="ignore")
            texts = shapely.to_wkt(_in_degrees(shapes, systems[name]), rounding_precision=9)
            index = rows.column_names.index(name)
            rows = rows.set_column(index, name, pa.array(texts, pa.string()))
    return pl.DataFrame(rows)


def geojson_as_text(geometry: dict[str, Any]) -> str | None:
    """As WKT. Its numbers may be text, as the JSON reader leaves them."""
    where = geometry["coordinates"]
    if geometry["type"] == "Point" and isinstance(where, list) and len(where) > 1:
        return f"POINT ({where[0]} {where[1]})"
    text = f'{{"type": {json.dumps(geometry["type"])}, "coordinates": '
    shape = shapely.from_geojson(text + json.dumps(where).replace('"', "") + "}", "ignore")
    return shape and shape.wkt


def _in_degrees(shapes: np.ndarray, system: Any) -> np.ndarray:
    """Coordinates in an unknown system stay, and are no position unless they are in range."""
    if system in (None, 4326, "EPSG:4326"):
        return shapes
    with suppress(pyproj.exceptions.ProjError):
        convert = pyproj.Transformer.from_crs(system, 4326, always_xy=True).transform
        return shapely.transform(shapes, convert, interleaved=False)
    return shapes
