"""Sentence embeddings of the captions, for topics that set `text_model`."""

import polars as pl

from storyline.pipeline.topic import Topic
from storyline.runtime.progress import track
lazy from storyline.features.pictures.deep import embed_sentences


def fill(topic: Topic) -> None:
    if not topic.settings.text_model:
        return
    topic.rows("drop_outdated_caption_vectors")
    for (number,) in track(sorted(topic.rows("caption_batches")), "Embedding"):
        batch = topic.frame("batch_of_captions", batch=number)
        captions = batch["caption"].unique(maintain_order=True)
        vectors = pl.Series(embed_sentences(captions.to_list(), topic.settings.text_model))
        embedded = batch.join(pl.DataFrame({"caption": captions, "vector": vectors}), on="caption")
        topic.append("caption_vectors", embedded.drop("caption"))
