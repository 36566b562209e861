"""Puts a photo's time and position together from the columns that a table has for them."""

from collections.abc import Sequence

import polars as pl

from storyline.loaders.tables.fits import CLOCK, angles_in
from storyline.loaders.tables.names import TIME_PARTS, words_of
from storyline.loaders.values.positions import SHAPE, halves_of, points_of, with_hemisphere
from storyline.loaders.values.text import NO_NUMBER, clean_value
from storyline.loaders.values.times import parse_times


def joined_day(rows: pl.DataFrame) -> pl.DataFrame:
    """`taken_at` from year, month and day, and `clock` from hour, minute and second."""
    names = [name for name in TIME_PARTS if name in rows.columns]
    if not names:
        return rows
    parts = {name: pl.lit(clean_value(rows[name])).str.replace(r"\.0+$", "") for name in names}
    if "year" in parts:
        year, month, day = (parts[name] for name in TIME_PARTS[:3])
        numbered = pl.format("{}-{}-{}", year, month, day)
        spelled = pl.format("{} {} {}", day, month, year)
        is_numbered = month.str.contains(r"^\d")
        rows = rows.with_columns(taken_at=pl.when(is_numbered).then(numbered).otherwise(spelled))
    if "hour" in parts:
        minute, second = (
            parts.get(name, pl.lit("0")).fill_null("0").str.zfill(2) for name in TIME_PARTS[4:]
        )
        rows = rows.with_columns(clock=pl.format("{}:{}:{}", parts["hour"], minute, second))
    return rows.drop(names)


def joined_clock(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds the time of day to `taken_at`, whose dates have their year first by now."""
    if "clock" not in rows.columns:
        return rows
    day, text = (clean_value(rows[name], NO_NUMBER) for name in ("taken_at", "clock"))
    half = [pl.col("half_of_day")] if "half_of_day" in rows.columns else []
    given, share = pl.lit(text), text.str.replace(",", ".").cast(pl.Float64, strict=False)
    digits = given.str.zfill(4 if (text.str.len_bytes() <= 4).all() else 6)
    seconds = (pl.lit(share) * 86400).round().cast(pl.Int64, strict=False)
    clock = (
        pl.when(given.str.contains(r"^\d+$"))
        .then(digits.str.replace_all(r"(\d\d)", ":$1").str.slice(1))
        .when(pl.lit((share < 1).all() and share.count() == text.count()))
        .then(pl.from_epoch(seconds % 86400).dt.strftime("%T"))
        .otherwise(given.str.replace(CLOCK, "$1").str.replace(r"^(\d+)h", "$1:"))
    )
    date = parse_times(day)[0].dt.strftime("%F").fill_null(day)
    granularity = pl.col("time_granularity") if "time_granularity" in rows.columns else None
    return rows.with_columns(
        taken_at=pl.concat_str(
            pl.lit(date), clock, *half, separator=" ", ignore_nulls=True
        ).replace("", None),
        # Among photos with a time of day, one without is not the first of its day.
        time_granularity=pl.when(given.is_null() & pl.lit(text.count() > 0))
        .then(pl.lit("1"))
        .otherwise(granularity)
        .cast(pl.String),
    ).drop("clock", "half_of_day", strict=False)


def is_lon_first(name: str, values: Sequence[str]) -> bool:
    """For a column of pairs: as the range or the name says, or else as lists and GeoJSON do."""
    first, second = (
        (angles_in(half.to_list()).drop_nans().abs() > 90).any()
        for half in halves_of(pl.Series(values, dtype=pl.String))
    )
    if first != second:
        return first
    axes = [word for word in words_of(name) if word.startswith(("lat", "lon", "lng"))]
    if axes:
        return not axes[0].startswith("lat")
    is_shape = bool({"geometry", "geom"} & set(words_of(name)))
    return is_shape or any(value.startswith(("[", "c(")) or "\n" in value for value in values)


def joined_position(rows: pl.DataFrame, *, lon_first: bool) -> pl.DataFrame:
    if "geometry" in rows.columns:
        if rows["geometry"].str.contains(SHAPE).any():
            lat, lon = points_of(rows["geometry"])
        else:
            lat, lon = halves_of(rows["geometry"])[:: -1 if lon_first else 1]
        rows = rows.with_columns(lat=lat, lon=lon)
    for axis in ("lat", "lon"):
        if f"{axis}_ref" in rows.columns:
            rows = rows.with_columns(
                with_hemisphere(pl.col(axis), pl.col(f"{axis}_ref")).alias(axis)
            )
    if {"gps_status", "lat"} <= set(rows.columns):
        is_void = pl.col("gps_status").str.contains(r"(?i)^v$|void").fill_null(False)
        rows = rows.with_columns(lat=pl.when(~is_void).then("lat"))
    return rows.drop("geometry", "lat_ref", "lon_ref", "gps_status", strict=False)
