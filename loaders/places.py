"""The analyst's own list of places: points with a radius, or outlines."""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
lazy import shapely

from storyline.database.connection import Database
from storyline.database.topics import mark_changed, topic_names
from storyline.errors import StorylineError, unknown
from storyline.loaders.options import LoadOptions, Source
from storyline.loaders.plain_table import read_table
from storyline.loaders.values.positions import clean_degrees
from storyline.loaders.values.text import clean_number
from storyline.runtime.progress import log

MOST_PLACES = 4000
RADII = (10, 100_000)
"""In metres. A smaller one was meant in kilometres, or lost its thousands to a comma."""

_FIELDS = {
    "name": ("name", "place_name", "poi_name", "place", "sight", "label", "title"),
    "lat": ("lat",),
    "lon": ("lon",),
    "radius": ("radius", "radius_m", "radius_metres", "radius_meters", "radius_km"),
    "geometry": ("geometry",),
}
_FRAME = "frame"
_METRES = {"": 1, "m": 1, "meters": 1, "metres": 1, "km": 1000}
_SCHEMA = pl.Schema(
    {"name": str, "lat": float, "lon": float, "radius": float, "outline": bytes, "file_name": str}
)


def load_places(
    database: Database, sources: Sequence[Source], options: LoadOptions, columns: Mapping[str, str]
) -> pl.DataFrame:
    """Store lists of places for one topic, or for all. Returns outcome, reason, count.

    A list replaces the one that came from a file of the same name, and any place of the same name.
    """
    for option, value in vars(options).items():
        if value and option not in ("topic", "dry_run", "encoding"):
            raise StorylineError(
                f"--{option.replace('_', '-')} is for photos. Drop it or --places."
            )
    for ours in columns.keys() - _FIELDS.keys():
        raise StorylineError(f"--column takes OURS=THEIRS. {unknown('field', ours, _FIELDS)}")
    lists = [_read(source, columns, options.encoding) for source in sources]
    places, topic = pl.concat([pl.DataFrame(schema=_SCHEMA), *lists]), options.topic
    files = [name for name in map(_file_name, sources) if name != _FRAME]
    with database.transaction(keep=not options.dry_run), database.registered(given_places=places):
        for (name,) in database.rows("doubled_places"):
            raise StorylineError(
                f"Two different places are named {name!r}. Give each a name of its own."
            )
        outcomes = database.frame("place_outcomes", topic=topic, replaced_files=files)
        database.run("store_places", topic=topic, replaced_files=files)
        if topic and topic not in topic_names(database):
            log.warning("There is no topic %r yet. The places wait for its photos.", topic)
        elif outcomes.filter(pl.col("outcome") != "places unchanged").height:
            mark_changed(database, ["own_places"], [topic] if topic else None)
    return outcomes


def _file_name(source: Source) -> str:
    return Path(source).name if isinstance(source, str | PathLike) else _FRAME


def _read(source: Source, columns: Mapping[str, str], encoding: str | None) -> pl.DataFrame:
    file_name = _file_name(source)
    usual = [name for field in _FIELDS.keys() - columns.keys() for name in _FIELDS[field]]
    table = read_table(source, list(columns.values()), sorted(usual), encoding=encoding)
    table = table.with_columns(**{ours: table[theirs] for ours, theirs in columns.items()})
    names = [column for column in _FIELDS["name"] if column in table.columns]
    if not names or not ({"lat", "lon"} <= {*table.columns} or "geometry" in table.columns):
        raise StorylineError(
            f"{file_name}: A list of places needs a `name`, and `lat` and `lon` or a geometry. "
            "Say which column holds one, as in --column name=THEIRS."
        )
    if len(table) > MOST_PLACES:
        raise StorylineError(
            f"{file_name}: It has {len(table):,} places, and a list holds at most {MOST_PLACES:,}. "
            "Keep those that matter, and the crowd's places fill the rest."
        )
    table = table.with_columns(
        clean_degrees(table[axis]) for axis in ("lat", "lon") if axis in table.columns
    )
    places = []
    for number, row in enumerate(table.iter_rows(named=True), start=1):
        name = " ".join((row[names[0]] or "").split())
        try:
            if not name:
                raise ValueError("has no name")
            places.append({"name": name, "file_name": file_name, **_extent(row)})
        except ValueError as fault:
            raise StorylineError(
                f"{file_name}: The place {repr(name) if name else number} {fault}. "
                "Correct it or take it out, and load the list again."
            ) from fault
    return pl.DataFrame(places, schema=_SCHEMA)


def _extent(row: dict[str, Any]) -> dict[str, Any]:
    lat, lon, outline = row.get("lat"), row.get("lon"), None
    corners = [(lon, lat)]
    if row.get("geometry"):
        shape = shapely.from_wkt(row["geometry"], on_invalid="ignore")
        if shape is None or not (shape.area or shapely.get_num_coordinates(shape) == 1):
            raise ValueError("is neither a point nor a polygon")
        shape = shapely.make_valid(shapely.force_2d(shape))
        corners = shapely.get_coordinates(shape).tolist()
        [(lon, lat)] = shapely.get_coordinates(shape.representative_point()).tolist()
        outline = shape.wkb if shape.area else None
    for x, y in corners:
        if x is None or y is None or not (abs(y) <= 90 and abs(x) <= 180) or x == y == 0:
            raise ValueError("has no latitude and longitude in degrees")
    radius = None if outline else _radius(row)
    return {"lat": lat, "lon": lon, "radius": radius, "outline": outline}


def _radius(row: dict[str, Any]) -> float | None:
    for column in filter(row.get, _FIELDS["radius"]):
        [(amount, unit), *_] = re.findall(r"(?s)^(.*?)\s*([a-z]*)$", row[column].lower())
        unit = unit or ("km" if column.endswith("km") else "")
        metres = (clean_number(pl.Series([amount]))[0] or 0) * _METRES.get(unit, 0)
        if not RADII[0] <= metres <= RADII[1]:
            raise ValueError(
                f"has the radius {row[column]!r}, not one from {RADII[0]} to {RADII[1]} metres"
            )
        return float(metres)
    return None
