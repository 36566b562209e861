"""Fits a topic's events and the probabilities of their order on a sample of albums (section 4)."""

from dataclasses import replace

import numpy as np
import polars as pl

from storyline.events import discovery
from storyline.events.blas import on_one_thread
from storyline.events.contents import centred, contents_of, dense, one_hot, unit_rows, weighted_rows
from storyline.events.keywords import run_together
from storyline.events.model import (
    MISC,
    MISC_NAME,
    SMALLEST_CROWD,
    EventModel,
    caption_matrix,
    caption_words,
)
from storyline.features.names.naming import name_clusters
from storyline.features.text.words import content_words
from storyline.pipeline.identities import carry_ids
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.settings import Settings
from storyline.solvers.kmeans import kmeans

LEAST_CAPTIONED_SHARE = 0.1
"""With fewer captions than this per picture, events come from the pictures."""


def fill(topic: Topic) -> None:
    members = topic.frame("sampled_members")
    if members.is_empty():
        raise Skip("no events: no photo in an album has a caption or a picture.")
    sample = contents_of(topic, members)
    [topic_words] = content_words(pl.Series([topic.name]), topic.settings.languages).to_list()
    with on_one_thread():
        model = learn(sample, topic.settings, topic_words)
    if model is None:
        raise Skip("no events: the captions have no word in common.")

    # The order is read from labels that content alone gives, so it cannot confirm itself.
    event = model.affinities(sample).best_events()
    sample = sample.with_columns(event=event)
    model = replace(model, ids=_event_ids(topic, sample, len(model.ids)))
    members = sample.select("photo_id", cluster=pl.col("event") - 1).unique(
        "photo_id", keep="first"
    )
    names = name_clusters(topic, members, "event", len(model.ids) - 1, taken=[MISC_NAME])
    model.store(topic, _true_to_keywords([MISC_NAME, *names], model, topic.settings))
    _store_order(topic, sample.with_columns(event_id=model.ids[event]))


def learn(sample: pl.DataFrame, settings: Settings, topic_words: list[str]) -> EventModel | None:
    method, most = settings.event_method, settings.events
    vocabulary, weights = _vocabulary(sample, method)
    words = caption_matrix(sample, vocabulary, method == "sequence")
    captions, pictures = weighted_rows(words, weights), dense(sample["picture"])
    sentences = dense(sample["sentence"])
    has_sentence, has_picture = sentences.any(axis=1), np.asarray(pictures.any(axis=1))
    has_words = (np.diff(words.indptr) > 0) | has_sentence
    meanings = centred(sentences, sentences.sum(axis=0) / max(has_sentence.sum(), 1))

    labels, keywords = np.full(len(sample), -1), np.full(len(vocabulary), -1)
    captioned = (has_words & sample["caption"].is_not_null().to_numpy()).sum()
    is_written = has_words.any() and captioned >= LEAST_CAPTIONED_SHARE * has_picture.sum()
    if is_written and method == "sequence":
        labels[has_words], keywords = discovery.by_captions(
            sample.filter(has_words),
            words[has_words],
            vocabulary,
            meanings[has_words],
            most,
            topic_words,
        )
    elif is_written:
        points = meanings[has_words] if meanings.size else captions[has_words]
        _centres, labels[has_words] = kmeans(points, most, seed=settings.seed, restarts=10)
    largest_is_misc = method == "paper" and labels.max() > 0
    if labels.max() < 0:
        if not has_picture.any():
            return None
        labels[has_picture] = discovery.by_pictures(
            sample.filter(has_picture), pictures[has_picture], most
        )

    event = _numbered(labels, sample, largest_is_misc=largest_is_misc)
    members = one_hot(event[labels]).toarray()
    mentions = (words.T @ members).T
    return EventModel(
        ids=np.arange(members.shape[1]),
        sizes=members.sum(axis=0),
        vocabulary=vocabulary,
        word_weights=weights,
        mentions=mentions,
        is_keyword=np.arange(members.shape[1])[:, None] == event[keywords],
        caption_centres=unit_rows((captions.T @ members).T).round(5),
        picture_centres=unit_rows(members.T @ pictures).astype(np.float32),
        sentence_centres=(members.T @ sentences / members.sum(axis=0).clip(1e-9)[:, None]).astype(
            np.float32
        ),
        is_sequence_model=method == "sequence",
    )


def _vocabulary(sample: pl.DataFrame, method: str) -> tuple[pl.Series, np.ndarray]:
    """The words that recur, and their weights: inverse album frequency, or the paper's share.

    In a crowd, a word recurs only if two people use it.
    """
    captioned = sample.filter(pl.col("terms").list.len() > 0)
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


def _numbered(labels: np.ndarray, sample: pl.DataFrame, *, largest_is_misc: bool) -> np.ndarray:
    """Each label's event, from 1 in the order that albums have them; label -1 keeps its number.

    Label 0 of k-means is its largest cluster.
    """
    place = (pl.col("position") / pl.col("position").max()).over("album")
    usual = (
        sample.select(place=place, label=labels)
        .filter(pl.col("label") >= int(largest_is_misc))
        .group_by("label")
        .agg(pl.col("place").mean().round(6))
        .sort("place", "label")
    )
    event = np.append(np.full(labels.max() + 1, MISC), -1)
    event[usual["label"]] = np.arange(1, len(usual) + 1)
    return event


def _true_to_keywords(names: list[str], model: EventModel, settings: Settings) -> list[str]:
    """An event of keywords whose name has none of them is called by the commonest."""
    if not model.is_keyword.any():
        return names
    written = pl.Series(names)
    lemmas, whole = content_words(written, settings.languages).to_list(), run_together(written)
    for event, mentions in enumerate(model.mentions * model.is_keyword):
        own = model.vocabulary.filter(mentions > 0)
        # The last letter may be an ending.
        is_named = any(word in lemmas[event] or (word[:-1] or word) in whole[event] for word in own)
        if len(own) and not is_named:
            commonest = model.vocabulary[int(mentions.argmax())]
            if commonest not in map(str.lower, names):
                names[event] = commonest
    return names


def _event_ids(topic: Topic, sample: pl.DataFrame, events: int) -> np.ndarray:
    with topic.database.registered(wanted_members=sample.select("photo_id")):
        former = topic.frame("former_events")
    both = sample.join(former, on=["album_id", "photo_id"])
    new, old = both["event"].to_numpy() - 1, both["event_id"].to_numpy()
    return np.append(MISC, carry_ids(topic, "event", events - 1, new, old)).astype(np.int32)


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
    # Among a few people no order is beyond chance, so only the baselines would read the links.
    is_crowd = units["person"].n_unique() >= SMALLEST_CROWD
    is_wanted = {
        "links": is_crowd or topic.settings.event_method != "sequence",
        "pace": True,
        "placings": is_crowd,
    }
    with topic.database.registered(event_sequences=units):
        for name in is_wanted:
            topic.clear(f"event_{name}")
            if is_wanted[name]:
                topic.append_query(f"event_{name}", f"fitted_{name}")
