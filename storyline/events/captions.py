"""Offers a photo a prototypical caption (section 6.3.2), but only one that is true of it."""

import numpy as np
import polars as pl

from storyline.events.contents import contents_of, dense, unit_rows, with_positions
from storyline.events.model import CLEAR_LIKENESS, caption_words
from storyline.pipeline.topic import Topic

SAME_TOWN_DEGREES = 0.1


def fitting_captions(topic: Topic, photos: pl.DataFrame) -> pl.Series:
    """For each photo, a caption that several people gave its event and that fits it, or NULL.

    `photos` has contents, positions and `event_id`. A caption fits if the photo's own words hold
    all of its words or, failing a caption, if the photo clearly resembles those that bear it.
    """
    bearers = with_positions(topic, contents_of(topic, topic.frame("caption_bearers")))
    width = dense(bearers["picture"]).shape[1]
    offers = (
        bearers.with_columns(words=caption_words(bearers, with_particles=True))
        .with_row_index("bearer")
        .group_by("event_id", "rank", maintain_order=True)
        .agg(
            "bearer",
            offer=pl.col("caption").first(),
            offer_words=pl.col("words").first(),
            **{
                f"{axis}_{end}": getattr(pl.col(axis), end)()
                for axis in ("lat", "lon")
                for end in ("min", "max")
            },
        )
        .with_row_index("number")
    )
    pictures = dense(bearers["picture"])
    looks = np.array([pictures[rows].sum(axis=0) for rows in offers["bearer"]]).reshape(
        len(offers), width
    )
    likeness = dense(photos["picture"], width) @ unit_rows(looks).T

    pairs = (
        photos.select(
            "event_id", "caption", "lat", "lon", words=caption_words(photos, with_particles=True)
        )
        .with_row_index("photo")
        .join(offers, on="event_id")
    )
    is_said = pl.col("offer_words").list.set_difference("words").list.len() == 0
    is_shown = pl.col("caption").is_null() & pl.Series(
        likeness[pairs["photo"], pairs["number"]] >= CLEAR_LIKENESS
    )
    best = (
        pairs.filter(is_said | (is_shown & _is_within("lat") & _is_within("lon")))
        .sort(-(is_said * pl.col("offer_words").list.len()).cast(pl.Int64), "rank")
        .unique("photo", keep="first")
    )
    return pl.repeat(None, len(photos), dtype=pl.String, eager=True).scatter(
        best["photo"], best["offer"]
    )


def _is_within(axis: str) -> pl.Expr:
    """A caption that was only given in one area may name it, so it is not taken elsewhere."""
    low, high = pl.col(f"{axis}_min"), pl.col(f"{axis}_max")
    margin = high - low + SAME_TOWN_DEGREES
    return pl.col(axis).is_between(low - margin, high + margin).fill_null(True)
