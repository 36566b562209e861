"""A topic's fitted events, and how well photos fit them (section 4.1)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import softmax

from storyline.events.contents import centred, dense, incidence, one_hot, unit_rows, weighted_rows
from storyline.pipeline.topic import Topic

MISC, MISC_NAME = 0, "miscellaneous"
LEAST_AFFINITY = 0.05
"""The paper's threshold. A photo that fits no event better is miscellaneous."""

CLEAR_LIKENESS = 0.5
"""The cosine from which a picture or an embedding speaks for an event that the words do not."""

SMALLEST_CROWD = 5
"""From this many people on, events are what they have in common."""

WORD_PRIOR = 0.12
MOST_WORDS = 40
SENTENCE_SHARPNESS = 2.0
"""The log odds that a cosine of 1 between sentence embeddings adds."""

PARTICLE_MARK = "+"

# They tell "get on the train" from "get off the train".
_PARTICLES = r"\b(?:in|into|on|onto|off|out|up|down|to|from|for|at|through)\b"


@dataclass(frozen=True)
class Affinities:
    """Photos by events, from 0 to 1, and the vectors that neighbours are compared by."""

    caption: np.ndarray
    picture: np.ndarray
    captions: sparse.csr_array
    sentences: np.ndarray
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
    is_keyword: np.ndarray
    caption_centres: np.ndarray
    picture_centres: np.ndarray
    sentence_centres: np.ndarray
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
        mentions, centres, is_keyword = np.zeros((3, len(events), len(vocabulary)))
        mentions[cells], centres[cells] = words["mentions"], words["centre"]
        is_keyword[cells] = words["is_keyword"]
        return cls(
            events["event_id"].to_numpy(),
            events["size"].to_numpy(),
            vocabulary["word"],
            vocabulary["weight"].to_numpy(),
            mentions,
            is_keyword > 0,
            centres,
            dense(events["picture"]),
            dense(events["sentence"]),
            topic.settings.event_method == "sequence",
        )

    def store(self, topic: Topic, names: list[str]) -> None:
        events = {"event_id": self.ids, "name": names, "size": self.sizes}
        vectors = {"picture": self.picture_centres, "sentence": self.sentence_centres}
        events |= {name: centres for name, centres in vectors.items() if centres.size}
        topic.replace("event_centres", pl.DataFrame(events))
        event, word = np.nonzero(self.mentions)
        words = {
            "event_id": self.ids[event],
            "word": self.vocabulary.gather(word),
            "weight": self.word_weights[word],
            "mentions": self.mentions[event, word],
            "is_keyword": self.is_keyword[event, word],
            "centre": self.caption_centres[event, word],
        }
        topic.replace("event_words", pl.DataFrame(words))

    def affinities(self, contents: pl.DataFrame) -> Affinities:
        words = caption_matrix(contents, self.vocabulary, self.is_sequence_model)
        captions = weighted_rows(words, self.word_weights)
        caption = captions @ unit_rows(self.caption_centres).T.astype(np.float32)
        sentences, closeness = self._sentences(contents)
        if sentences.size:
            caption = (caption + np.maximum(closeness, 0)) / 2
        if self.is_sequence_model:
            # The cosine says how typical a caption is; the posterior, how telling.
            fits = np.flatnonzero(caption.any(axis=1))
            posterior = self._posterior(words[fits], closeness[fits])
            caption[fits, 1:] = np.sqrt(caption[fits, 1:] * posterior)
        pictures = dense(contents["picture"], self.picture_centres.shape[1])
        if not pictures.size:
            nothing = np.zeros(caption.shape, np.float32)
            return Affinities(caption, nothing, captions, sentences, pictures)
        picture = np.maximum(pictures @ unit_rows(self.picture_centres).T, 0)
        if self.is_sequence_model and self._is_made_of_words:
            picture *= _may_show(contents, caption > LEAST_AFFINITY, picture >= CLEAR_LIKENESS)
        return Affinities(caption, picture, captions, sentences, pictures)

    @property
    def _is_made_of_words(self) -> bool:
        return bool(self.is_keyword.any() or self.mentions.sum() >= self.sizes.sum())

    def _sentences(self, contents: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """The embeddings less the topic's mean, and their cosines with each event's."""
        mean = (self.sizes @ self.sentence_centres / self.sizes.sum()).astype(np.float32)
        sentences = centred(dense(contents["sentence"], len(mean)), mean)
        return sentences, sentences @ centred(self.sentence_centres, mean).T

    def _posterior(self, words: sparse.csr_array, closeness: np.ndarray) -> np.ndarray:
        counts = self.mentions[1:] + WORD_PRIOR
        likelihoods = np.log(counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
        logits = words @ likelihoods.T + np.log(self.sizes[1:]).astype(np.float32)
        logits += SENTENCE_SHARPNESS * closeness[:, 1:]
        if not self.is_keyword.any():
            return softmax(logits, axis=1)
        may_belong = (words @ self.is_keyword[1:].T > 0) | (closeness[:, 1:] >= CLEAR_LIKENESS)
        return may_belong * softmax(np.where(may_belong, logits, -1e30), axis=1)


def _may_show(contents: pl.DataFrame, is_said: np.ndarray, is_clear: np.ndarray) -> np.ndarray:
    """Where events are made of words, a picture resembles some by chance, so it needs support.

    That is its own words, or two of: a clear likeness, no caption to the contrary, and another
    photo of its album whose words tell of the event.
    """
    albums = one_hot(contents["album_id"].rank("dense").to_numpy().astype(int))
    is_in_album = albums @ (albums.T @ is_said) > 0
    is_silent = contents["caption"].is_null().to_numpy()[:, None]
    return is_said | (is_clear.astype(int) + is_silent + is_in_album >= 2)


def caption_words(contents: pl.DataFrame, with_particles: bool) -> pl.Series:
    """Each caption's lemmas and, behind a mark, its particles."""
    words = contents["terms"].list.head(MOST_WORDS)
    if with_particles:
        particles = contents["caption"].fill_null("").str.to_lowercase().str.extract_all(_PARTICLES)
        words = words.list.concat(particles.list.eval(PARTICLE_MARK + pl.element()))
    return words


def caption_matrix(
    contents: pl.DataFrame, vocabulary: pl.Series, with_particles: bool
) -> sparse.csr_array:
    """Photos by words. A caption of which only particles are known is as good as none."""
    words = incidence(caption_words(contents, with_particles), vocabulary)
    is_known = words @ (~vocabulary.str.starts_with(PARTICLE_MARK)).to_numpy() > 0
    words.data *= np.repeat(is_known, np.diff(words.indptr))
    words.eliminate_zeros()
    return words
