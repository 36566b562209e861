"""Fits a topic's events and the probabilities of their order on a sample of albums (section 4)."""

from dataclasses import replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from storyline.events import discovery
from storyline.events.contents import centred, contents_of, dense, unit_rows, weighted_rows
from storyline.events.model import (
    MISC,
    SMALLEST_CROWD,
    EventModel,
    caption_matrix,
    caption_words,
)
from storyline.events.naming import event_names
from storyline.events.refining import one_hot
from storyline.pipeline.identities import carry_ids
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.solvers.kmeans import kmeans

SENTENCE_AXES = 48
LEAST_CAPTIONED_SHARE = 0.1
"""With fewer captions than this per picture, events come from the pictures."""


def fill(topic: Topic) -> None:
    members = topic.frame("event_sample")
    if members.is_empty():
        raise Skip("no events: no photo in an album has a caption or a picture.")
    sample = contents_of(topic, members)
    with threadpool_limits(1):
        model = _learn(topic, sample)
    if model is None:
        raise Skip("no events: the captions have no word in common.")

    # The order is read from labels that content alone gives, so it cannot confirm itself.
    event = model.affinities(sample).best_events()
    sample = sample.with_columns(event=event)
    model = replace(model, ids=_event_ids(topic, sample, len(model.ids)))
    model.store(topic, event_names(_with_naming_words(topic, sample, model), len(model.ids)))
    _store_order(topic, sample.with_columns(event_id=model.ids[event]))


def _learn(topic: Topic, sample: pl.DataFrame) -> EventModel | None:
    method, most, seed = topic.settings.event_method, topic.settings.events, topic.settings.seed
    vocabulary, weights = _vocabulary(sample, method)
    words = caption_matrix(sample, vocabulary, method == "sequence")
    captions, pictures = weighted_rows(words, weights), dense(sample["picture"])
    sentences = dense(sample["sentence"])
    meanings = _main_directions(sentences)
    has_words = (np.diff(words.indptr) > 0) | sentences.any(axis=1)
    has_picture = np.asarray(pictures.any(axis=1))

    rows, executor = has_words, topic.database.executor
    if has_words.sum() < LEAST_CAPTIONED_SHARE * has_picture.sum():
        rows = has_picture
        found = discovery.by_pictures(sample.filter(rows), pictures[rows], most, seed, executor)
    elif not has_words.any():
        return None
    elif method == "sequence":
        found = discovery.by_captions(
            sample.filter(rows), words[rows], meanings[rows], most, seed, executor
        )
    else:
        points = meanings[rows] if meanings.size else captions[rows]
        _centres, found = kmeans(points, most, seed=seed, restarts=10)

    members = np.zeros((len(sample), len(np.unique(found))))
    members[rows] = one_hot(found)
    members = _arranged(members, sample, largest_is_misc=method == "paper" and rows is has_words)
    mentions = (words.T @ members).T
    return EventModel(
        ids=np.arange(members.shape[1]),
        sizes=members.sum(axis=0),
        vocabulary=vocabulary,
        word_weights=weights,
        mentions=mentions,
        caption_centres=unit_rows((captions.T @ members).T).round(5),
        picture_centres=unit_rows(members.T @ pictures).astype(np.float32),
        sentence_centres=(members.T @ sentences / members.sum(axis=0).clip(1e-9)[:, None]).astype(
            np.float32
        ),
        is_sequence_model=method == "sequence",
    )


def _main_directions(sentences: np.ndarray) -> np.ndarray:
    """The embeddings on their principal axes, which the sampler can afford."""
    if not sentences.size:
        return sentences
    directions = centred(sentences, sentences[sentences.any(axis=1)].mean(axis=0))
    axes = np.linalg.eigh(directions.T @ directions).eigenvectors[:, -SENTENCE_AXES:]
    return (directions @ axes).round(4)


def _vocabulary(sample: pl.DataFrame, method: str) -> tuple[pl.Series, np.ndarray]:
    """The words that recur, and their weights: inverse album frequency, or the paper's share.

    In a crowd, a word recurs only if two people use it.
    """
    captioned = sample.filter(pl.col("caption").is_not_null())
    is_crowd = captioned["user_id"].n_unique() >= SMALLEST_CROWD
    usage = (
        captioned.select("album", "user_id", word=caption_words(captioned, method == "sequence"))
        .explode("word")
        .drop_nulls()
        .group_by("word")
        .agg(
            albums=pl.col("album").n_unique(),
            uses=pl.col("user_id").n_unique() if is_crowd else pl.len(),
        )
        .sort("word")
    )
    usage = usage.filter(pl.col("uses") >= discovery.least_recurrence(len(captioned)))
    share = usage["albums"].to_numpy() / max(captioned["album"].n_unique(), 1)
    return usage["word"], share if method == "paper" else 1 - np.log(share)


def _arranged(members: np.ndarray, sample: pl.DataFrame, *, largest_is_misc: bool) -> np.ndarray:
    """The miscellaneous event first, then the others in the order that albums have them.

    The first column of k-means is its largest cluster.
    """
    misc = np.zeros((len(members), 1))
    if largest_is_misc and members.shape[1] > 1:
        misc, members = np.hsplit(members, [1])
    place = sample.select((pl.col("position") / pl.col("position").max()).over("album"))
    usual = place.to_series().to_numpy() @ members / members.sum(axis=0)
    return np.hstack([misc, members[:, np.argsort(usual.round(6), kind="stable")]])


def _event_ids(topic: Topic, sample: pl.DataFrame, events: int) -> np.ndarray:
    with topic.database.registered(wanted_members=sample.select("photo_id")):
        former = topic.frame("former_events")
    both = sample.join(former, on=["album_id", "photo_id"])
    new, old = both["event"].to_numpy() - 1, both["event_id"].to_numpy()
    return np.append(MISC, carry_ids(topic, "event", events - 1, new, old)).astype(np.int32)


def _with_naming_words(topic: Topic, sample: pl.DataFrame, model: EventModel) -> pl.DataFrame:
    """Caption words or, for events without any, scene names and tags."""
    shown = topic.frame("picture_words").group_by("photo_id").agg(shown=pl.col("word").sort())
    written = pl.col("terms").list.filter(pl.element().is_in(model.vocabulary.implode()))
    return sample.join(shown, on="photo_id", how="left").with_columns(
        words=pl.when(written.list.len().max().over("event") > 0)
        .then(written)
        .otherwise(pl.coalesce("shown", pl.concat_list("terms", "tag_terms")))
    )


def _store_order(topic: Topic, sample: pl.DataFrame) -> None:
    units = (
        sample.filter("is_ordered")
        .group_by("album", "unit")
        .agg(
            pl.col("position", "taken_at").min(),
            person=pl.col("user_id").min(),
            event_id=pl.col("event_id").mode().min(),
        )
    )
    with topic.database.registered(event_sequences=units):
        topic.replace("event_links", topic.frame("fitted_links"))
        topic.replace("event_placings", topic.frame("fitted_placings"))
