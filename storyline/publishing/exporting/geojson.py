"""Writes places as points and flows as lines, in one GeoJSON file (RFC 7946)."""

import json
from pathlib import Path
from typing import Any

from storyline.database.connection import Database
from storyline.database.temporary import materialise
from storyline.runtime.progress import log


def write_geojson(stage: Database, path: Path) -> dict[str, int]:
    """Returns the numbers of places and flows."""
    materialise(stage, "map_places")
    places, flows = (stage.frame(name).to_dicts() for name in ("map_places", "map_flows"))
    # Programs draw in this order, so the points lie on top.
    features = [
        *(_feature(row, "LineString", [_at(row, "source_"), _at(row, "target_")]) for row in flows),
        *(_feature(row, "Point", _at(row)) for row in places),
    ]
    collection = {"type": "FeatureCollection", "features": features}
    path.write_text(json.dumps(collection, ensure_ascii=False, allow_nan=False), encoding="utf-8")
    if not places:
        log.warning("There are no places. They need photos with positions, and a `build`.")
    return {"places": len(places), "flows": len(flows)}


def _feature(row: dict[str, Any], shape: str, coordinates: list[Any]) -> dict[str, Any]:
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "geometry": geometry, "properties": row}


def _at(row: dict[str, Any], prefix: str = "") -> list[float]:
    return [row[f"{prefix}lon"], row[f"{prefix}lat"]]
