"""What the storyline graphs are compared with: three plain guesses, and section 4.1's three.

Each takes a stream with the asked photos hidden, and scores the states for each of those.
"""

import logging
import warnings
from functools import cache
from random import Random

import networkx
import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
lazy from hmmlearn.hmm import CategoricalHMM

from storyline.evaluation.trials import Trial
from storyline.recommending.chain import MINUTES_PER_DAY
from storyline.recommending.streams import UNKNOWN, Stream

CLUSTERS = 10
HIDDEN_STATES = 30
LONG_STREAM = 10
MOST_HMM_STREAMS = 300
MOST_HMM_LENGTH = 100
WINDOW_MINUTES = 30
MOST_WINDOW_PHOTOS = 300


class Stay:
    """The last codeword seen."""

    def __init__(self, trial: Trial) -> None:
        self._descriptor, self._size = trial.descriptor, trial.size

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        scores = np.zeros((len(asked), self._size))
        scores[:, stream.codes[self._descriptor].top[asked[0] - 1]] = 1
        return scores


class Nearest(Stay):
    """The codeword of the known neighbour that is nearer in time, or the earlier of two alike."""

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        ends = np.array([asked[0] - 1, asked[-1] + 1])
        nearer = np.abs(stream.seconds[asked, None] - stream.seconds[ends]).argmin(axis=1)
        scores = np.zeros((len(asked), self._size))
        scores[np.arange(len(asked)), stream.codes[self._descriptor].top[ends[nearer]]] = 1
        return scores


class Markov:
    """All-day counts of consecutive top codewords, plus one count spread by popularity."""

    def __init__(self, trial: Trial) -> None:
        self._descriptor = trial.descriptor
        top, seconds = (
            trial.training.stream.codes[trial.descriptor].top,
            trial.training.stream.seconds,
        )
        counts = np.zeros((trial.size, trial.size))
        for rows in trial.training.streams(having=trial.descriptor):
            is_later = np.diff(seconds[rows]) > 0
            np.add.at(counts, (top[rows[:-1]][is_later], top[rows[1:]][is_later]), 1)
        self.popularity = counts.sum(axis=0) - counts.diagonal() + 1
        counts += self.popularity / self.popularity.sum()
        self.transitions = counts / counts.sum(axis=1, keepdims=True)

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        top = stream.codes[self._descriptor].top
        forward = [self.transitions[top[asked[0] - 1]]]
        for _ in asked[1:]:
            forward.append(forward[-1] @ self.transitions)
        joint = np.array(forward)
        if asked[-1] + 1 < len(top):
            backward = self.transitions[:, top[asked[-1] + 1]]
            for row in joint[::-1]:
                row *= backward
                backward = self.transitions @ backward
        return joint / joint.sum(axis=1, keepdims=True)


class HiddenMarkov:
    """hmmlearn's categorical HMM over top codewords."""

    def __init__(self, trial: Trial) -> None:
        seed = trial.topic.settings.seed
        self._descriptor, self._size = trial.descriptor, trial.size
        streams = list(trial.training.streams(having=trial.descriptor))
        Random(seed).shuffle(streams)
        # hmmlearn's time goes by the stream, so those as long as the test's come first.
        streams = sorted(streams, key=lambda rows: len(rows) <= LONG_STREAM)[:MOST_HMM_STREAMS]
        streams = [rows[:MOST_HMM_LENGTH] for rows in streams]
        states = min(HIDDEN_STATES, trial.size)
        self._model = model = CategoricalHMM(
            states,
            n_features=trial.size,
            startprob_prior=1.01,
            transmat_prior=1.01,
            emissionprob_prior=1.01,
            n_iter=20,
            init_params="se",
            implementation="scaling",
            random_state=seed,
        )
        # Streams are mostly bursts. From a random start, EM takes far longer to find that out.
        model.transmat_ = 0.9 * np.eye(states) + 0.1 / states
        logging.getLogger("hmmlearn").setLevel(logging.ERROR)
        top = trial.training.stream.codes[trial.descriptor].top
        model.fit(top[np.concatenate(streams), None], [len(rows) for rows in streams])
        # A hidden photo becomes one more symbol, which every state emits equally.
        self._emissions = model.emissionprob_
        model.n_features += 1
        model.emissionprob_ = np.pad(self._emissions, [(0, 0), (0, 1)], constant_values=1) / 2

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        top = stream.codes[self._descriptor].top
        symbols = np.where(top == UNKNOWN, self._size, top)
        return self._model.predict_proba(symbols[:, None])[asked] @ self._emissions


class _Timeline:
    """A baseline that looks at the training photos of each half hour of the day."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._seed = trial.topic.settings.seed
        rows = np.flatnonzero(trial.training.stream.codes[trial.descriptor].top != UNKNOWN)
        self._rows = np.random.default_rng(self._seed).permutation(rows)
        self._minutes = trial.training.stream.minutes[self._rows]
        self._summary = cache(lambda window: self._summarise(self._photos_in(window)))

    def _summarise(self, photos: sparse.csr_array) -> np.ndarray:
        raise NotImplementedError

    def _photos_in(self, window: int) -> sparse.csr_array:
        """A sample of that half hour's photos, or of the nearest one that has any."""
        windows = MINUTES_PER_DAY // WINDOW_MINUTES
        ahead = (self._minutes // WINDOW_MINUTES - window) % windows
        apart = np.minimum(ahead, windows - ahead)
        rows = self._rows[apart == apart.min()][:MOST_WINDOW_PHOTOS]
        return self._vectors(self._trial.training.stream.take(rows))

    def _vectors(self, stream: Stream) -> sparse.csr_array:
        """The paper's x: every descriptor side by side, the scored one first."""
        blocks = []
        for name, chain in self._trial.chains.items():
            codes = stream.codes[name]
            rows, ranks = np.nonzero(codes.weights)
            cells = (rows.astype(np.int32), codes.states[rows, ranks])
            blocks.append(
                sparse.csr_array((codes.weights[rows, ranks], cells), (len(stream), chain.size))
            )
        return sparse.hstack(blocks, format="csr")


class PageRank(_Timeline):
    """The most central codeword in the graph that joins those photos to their codewords."""

    def _summarise(self, photos: sparse.csr_array) -> np.ndarray:
        count = photos.shape[0]
        graph = networkx.Graph()
        entries = photos.tocoo()
        graph.add_weighted_edges_from(
            zip(entries.row, count + entries.col, entries.data, strict=True)
        )
        ranks = networkx.pagerank(graph, max_iter=500)
        return np.array([ranks.get(count + state, 0) for state in range(self._trial.size)])

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        return np.array([self._summary(w) for w in stream.minutes[asked] // WINDOW_MINUTES])


class Clustering(_Timeline):
    """Of those photos' ten k-means clusters, the one nearest to the last photo seen."""

    def _summarise(self, photos: sparse.csr_array) -> np.ndarray:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            clusters = KMeans(min(CLUSTERS, photos.shape[0]), random_state=self._seed).fit(photos)
        centres = clusters.cluster_centers_
        # Largest first, so that it wins where the last photo is like none of them.
        return centres[np.argsort(-np.bincount(clusters.labels_), kind="stable")]

    def __call__(self, stream: Stream, asked: np.ndarray) -> np.ndarray:
        last = self._vectors(stream.take(asked[:1] - 1)).toarray()
        clusterings = map(self._summary, stream.minutes[asked] // WINDOW_MINUTES)
        nearest = [each[np.minimum(each, last).sum(axis=1).argmax()] for each in clusterings]
        return np.array(nearest)[:, : self._trial.size]
