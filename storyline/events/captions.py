"""Offers a photo a prototypical caption (section 6.3.2), but only one that is true of it."""

import numpy as np
import polars as pl

from storyline.events.contents import contents_of, dense, unit_rows, with_positions
from storyline.events.model import CLEAR_LIKENESS, SMALLEST_CROWD, caption_words
from storyline.features.text.words import content_words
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


def is_name_true(topic: Topic, photos: pl.DataFrame) -> pl.Series:
    """Whether each photo may be shown under the name of its event.

    Among a few people a keyword's event is named in one person's words, as "Topkapi Palace" is for
    "palace". Such a name goes only to the photos whose own words hold it.
    """
    names = topic.frame("event_centres").select("event_id", "name")
    names = names.join(topic.frame("event_words").filter("is_keyword"), on="event_id", how="semi")
    if names.is_empty() or is_crowd(topic):
        return pl.repeat(True, len(photos), eager=True)
    names = names.with_columns(name=content_words(names["name"], topic.settings.languages))
    named = photos.join(names, on="event_id", how="left", maintain_order="left")
    return (named["name"].list.set_difference(named["terms"]).list.len() == 0).fill_null(True)


def is_crowd(topic: Topic) -> bool:
    return topic.frame("albums")["user_id"].n_unique() >= SMALLEST_CROWD


def _is_within(axis: str) -> pl.Expr:
    """A caption that was only given in one area may name it, so it is not taken elsewhere."""
    low, high = pl.col(f"{axis}_min"), pl.col(f"{axis}_max")
    margin = high - low + SAME_TOWN_DEGREES
    return pl.col(axis).is_between(low - margin, high + margin).fill_null(True)
