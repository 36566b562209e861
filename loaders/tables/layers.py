"""GeoPackages and shapefiles."""

import warnings
from dataclasses import replace

lazy import pyogrio
lazy from pyogrio.errors import DataLayerError, DataSourceError

from storyline.loaders.files.entries import Entry
from storyline.loaders.records import Refusal
from storyline.loaders.tables.table import Table
from storyline.loaders.tables.typed import frame_table
from storyline.loaders.values.positions import with_shapes_as_text


def layer_tables(entry: Entry) -> list[Table]:
    """One table per layer, with its shapes in the column `geometry`."""
    path, tables = entry.place.path, []
    try:
        with warnings.catch_warnings(action="ignore"):
            for name, _shape in pyogrio.list_layers(path):
                about, rows = pyogrio.read_arrow(path, layer=name, datetime_as_string=True)
                shapes = about["geometry_name"] or "wkb_geometry"
                rows = rows.rename_columns(
                    ["geometry" if each == shapes else each for each in rows.column_names]
                )
                frame = with_shapes_as_text(rows, {"geometry": about["crs"]})
                tables.append(replace(frame_table(frame), sheet=name))
    except (DataSourceError, DataLayerError) as error:
        advice = "A shapefile needs its .shx and .dbf files beside it."
        raise Refusal("unreadable", "Its layers cannot be read.", advice) from error
    return tables
