"""A topic's fitted events, and how well photos fit them (section 4.1)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from storyline.events.contents import dense, incidence, unit_rows, weighted_rows
from storyline.pipeline.topic import Topic

MISC = 0
LEAST_AFFINITY = 0.05
"""The paper's threshold. A photo that fits no event better is miscellaneous."""

CROWD = 5
"""From this many people on, events are what they have in common."""

WORD_PRIOR = 0.12
NEAREST_ANCHORS = 3
ANCHOR_MARK = "~"
PARTICLE_MARK = "+"

# They tell "get on the train" from "get off the train".
_PARTICLES = r"\b(?:in|into|on|onto|off|out|up|down|to|from|for|at|through)\b"


@dataclass(frozen=True)
class Affinities:
    """Photos by events, from 0 to 1, and the vectors that neighbours are compared by."""

    caption: np.ndarray
    picture: np.ndarray
    captions: sparse.csr_array
    pictures: np.ndarray

    def best_events(self) -> np.ndarray:
        """Each photo's event by its own content alone, as an index into the model's events."""
        scores = self.caption + self.picture
        return np.where(scores.max(axis=1) > LEAST_AFFINITY, scores.argmax(axis=1), MISC)


@dataclass(frozen=True)
class EventModel:
    """Arrays have a row per event, in the order of `ids`; the miscellaneous event is first."""

    ids: np.ndarray
    sizes: np.ndarray
    vocabulary: pl.Series
    word_weights: np.ndarray
    mentions: np.ndarray
    caption_centres: np.ndarray
    picture_centres: np.ndarray
    anchors: np.ndarray
    is_sequence_model: bool

    @classmethod
    def load(cls, topic: Topic) -> Self | None:
        events = topic.frame("event_centres").sort("event_id")
        if events.is_empty():
            return None
        words = topic.frame("event_words")
        vocabulary = words.select("word", "weight").unique("word").sort("word")
        cells = (
            events["event_id"].search_sorted(words["event_id"]).to_numpy(),
            vocabulary["word"].search_sorted(words["word"]).to_numpy(),
        )
        mentions, centres = np.zeros((2, len(events), len(vocabulary)))
        mentions[cells], centres[cells] = words["mentions"], words["centre"]
        return cls(
            events["event_id"].to_numpy(),
            events["size"].to_numpy(),
            vocabulary["word"],
            vocabulary["weight"].to_numpy(),
            mentions,
            centres,
            dense(events["picture"]),
            dense(topic.frame("sentence_anchors").sort("anchor")["centre"]),
            topic.settings.event_method == "sequence",
        )

    def store(self, topic: Topic, names: list[str]) -> None:
        picture = pl.Series(self.picture_centres) if self.picture_centres.size else None
        events = {"event_id": self.ids, "name": names, "size": self.sizes, "picture": picture}
        topic.replace("event_centres", pl.DataFrame(events))
        event, word = np.nonzero(self.mentions)
        words = {
            "event_id": self.ids[event],
            "word": self.vocabulary.gather(word),
            "weight": self.word_weights[word],
            "mentions": self.mentions[event, word],
            "centre": self.caption_centres[event, word],
        }
        topic.replace("event_words", pl.DataFrame(words))
        topic.clear("sentence_anchors")
        if self.anchors.size:
            anchors = pl.DataFrame({"centre": self.anchors}).with_row_index("anchor")
            topic.append("sentence_anchors", anchors)

    def affinities(self, contents: pl.DataFrame) -> Affinities:
        words = caption_matrix(contents, self.vocabulary, self.anchors, self.is_sequence_model)
        captions = weighted_rows(words, self.word_weights)
        caption = captions @ unit_rows(self.caption_centres).T.astype(np.float32)
        if self.is_sequence_model and len(self.vocabulary):
            # The cosine says how typical a caption is; the posterior, how telling.
            caption[:, 1:] = np.sqrt(caption[:, 1:] * self._posterior(words))
        pictures = dense(contents["picture"], self.picture_centres.shape[1])
        picture = np.maximum(pictures @ unit_rows(self.picture_centres).T, 0)
        return Affinities(caption, picture, captions, pictures)

    def _posterior(self, words: sparse.csr_array) -> np.ndarray:
        counts = self.mentions[1:] + WORD_PRIOR
        likelihoods = np.log(counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
        logits = words @ likelihoods.T + np.log(self.sizes[1:] + 1e-6).astype(np.float32)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def caption_words(contents: pl.DataFrame, anchors: np.ndarray, with_particles: bool) -> pl.Series:
    """Each caption's lemmas and, behind marks, its particles and nearest sentence anchors."""
    words = contents["terms"]
    if with_particles:
        particles = contents["caption"].fill_null("").str.to_lowercase().str.extract_all(_PARTICLES)
        words = words.list.concat(particles.list.eval(PARTICLE_MARK + pl.element()))
    if anchors.size:
        closeness = dense(contents["sentence"], anchors.shape[1]) @ anchors.T
        nearest = pl.Series(np.argsort(-closeness, axis=1, kind="stable")[:, :NEAREST_ANCHORS])
        marked = nearest.arr.to_list().list.eval(ANCHOR_MARK + pl.element().cast(pl.String))
        words = words.list.concat(marked).zip_with(contents["sentence"].is_not_null(), words)
    return words


def caption_matrix(
    contents: pl.DataFrame, vocabulary: pl.Series, anchors: np.ndarray, with_particles: bool
) -> sparse.csr_array:
    """Photos by words. A caption of which only particles are known is as good as none."""
    words = incidence(caption_words(contents, anchors, with_particles), vocabulary)
    is_known = words @ (~vocabulary.str.starts_with(PARTICLE_MARK)).to_numpy() > 0
    words.data *= np.repeat(is_known, np.diff(words.indptr))
    words.eliminate_zeros()
    return words
