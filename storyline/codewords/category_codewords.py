"""Codewords that are given: the values of a column, or scene classes."""

import polars as pl

from storyline.errors import StorylineError
from storyline.pipeline.identities import fresh_ids
from storyline.pipeline.topic import Topic

MOST_CATEGORIES = 5000


def fill(topic: Topic) -> None:
    categories = topic.frame("categories_in_use")
    for descriptor, count in categories["descriptor"].value_counts().iter_rows():
        if count > MOST_CATEGORIES:
            raise StorylineError(
                f"Column {descriptor!r} has {count:,} values; codewords are limited to "
                f"{MOST_CATEGORIES:,}. Name a column of categories, or `--set codeword_column=`."
            )
    new = categories.filter(pl.col("codeword_id").is_null())
    numbered = new.with_columns(codeword_id=fresh_ids(topic, "codeword", len(new)))
    topic.replace("category_codewords", pl.concat([categories.drop_nulls(), numbered]))
