"""A photo's caption: its title and its description's first sentence, where they say something."""

from collections.abc import Callable, Sequence

import polars as pl

from storyline.features.text.batches import SOURCES
from storyline.features.text.cleaning import EMPTY_WORDS, clean_tags, clean_title, first_sentence
from storyline.features.text.words import content_words
from storyline.pipeline.topic import Topic
from storyline.runtime.overlapping import one_ahead

BATCH_BYTES = 1_500_000

_SERIAL = r"(?i)(?-u:\b)(?:[a-z]{0,4}|burst)[0-9][a-z0-9]*"


def fill(topic: Topic) -> None:
    topic.rows("drop_outdated_texts")
    batches = (
        topic.frame("batch_of_texts", batch_bytes=BATCH_BYTES, batch=number)
        for (number,) in sorted(topic.rows("text_batches", batch_bytes=BATCH_BYTES))
    )

    def rows_of(batch: pl.DataFrame) -> pl.DataFrame:
        distinct = batch.select(SOURCES).unique()
        analysed = distinct.hstack(analyse(distinct, topic.settings.languages))
        return batch.join(analysed, on=SOURCES, nulls_equal=True, maintain_order="left").drop(
            SOURCES
        )

    for _, rows in one_ahead(rows_of, batches, topic.database.resources.workers):
        topic.append("photo_texts", rows)


def analyse(photos: pl.DataFrame, languages: Sequence[str]) -> pl.DataFrame:
    """The `caption`, `terms` and `tag_terms` of rows with `title`, `description` and `tags`."""
    title = _once_each(photos["title"], clean_title, languages)
    sentence = _once_each(photos["description"], first_sentence, languages)
    tags = _once_each(photos["tags"], clean_tags, languages)
    adds_words = sentence["terms"].list.set_difference(title["terms"]).list.len() > 0
    parts = pl.DataFrame({"title": title["text"], "sentence": sentence["text"], "adds": adds_words})
    caption = (
        pl.when(pl.col("adds") & pl.col("title").is_not_null())
        .then(pl.col("title").str.strip_chars_end(".") + ". " + pl.col("sentence"))
        .otherwise(pl.coalesce("title", "sentence"))
    )
    return parts.select(
        caption=caption,
        terms=title["terms"].list.concat(sentence["terms"]).list.unique(maintain_order=True),
        tag_terms=tags["terms"].list.set_difference(pl.Series([EMPTY_WORDS])).list.sort(),
    )


def _once_each(
    texts: pl.Series, clean: Callable[[pl.Series], pl.Series], languages: Sequence[str]
) -> pl.DataFrame:
    """Each text cleaned, or NULL if it says nothing, and its terms."""
    distinct = texts.drop_nulls().unique()
    if distinct.is_empty():
        return texts.to_frame("text").with_columns(terms=pl.lit([], pl.List(pl.String)))
    cleaned = clean(distinct)
    spelled = cleaned.str.replace_all("_", " ", literal=True).str.replace_all(_SERIAL, " ")
    terms = content_words(spelled, languages)
    analysed = pl.DataFrame({"source": distinct, "text": cleaned, "terms": terms})
    informative = analysed.filter(
        pl.col("terms").list.eval(~pl.element().is_in(EMPTY_WORDS)).list.any()
    ).with_columns(pl.col("text").str.replace_all(r"\s+", " ").str.strip_chars(" -_,|:;"))
    return (
        texts.to_frame("source")
        .join(informative, on="source", how="left", maintain_order="left")
        .select("text", pl.col("terms").fill_null([]))
    )
