"""Cuts texts into batches of about one size. Their words take a hundred times the memory."""

import polars as pl

SOURCES = ("title", "description", "tags")


def by_length(photos: pl.DataFrame, most_bytes: int) -> list[pl.DataFrame]:
    """Consecutive slices, and one even if there are no rows."""
    length = pl.sum_horizontal(pl.col(SOURCES).str.len_bytes().cast(pl.Int64))
    counts = photos.select((length.cum_sum() // most_bytes).unique_counts()).to_series()
    starts = counts.cum_sum() - counts
    return [photos.slice(*each) for each in zip(starts, counts, strict=True)] or [photos]
