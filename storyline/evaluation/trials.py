"""The storyline graphs of each split's training side, and the held-out streams to try them on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import SupportsFloat

import numpy as np
import polars as pl

from storyline.evaluation.experiment import Experiment
from storyline.graphs.audience import Audience
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import apply_model, copy_tables, fit
from storyline.recommending.model import Chains, read_chains
from storyline.recommending.streams import Photos, Stream, read_photos
from storyline.settings import paper_defaults
from storyline.settings.graphs import GraphSettings
from storyline.settings.recommending import RecommendingSettings

MOST_STREAMS = 5000
# Each needs a graph of its own.
MOST_PERSONAL_STREAMS = 200
SMALLEST_PROBABILITY = 1e-6
_MODEL = ("chain_states", "edge_probabilities")


@dataclass(frozen=True)
class Case:
    """A held-out stream, and the photos of it that are asked for."""

    stream: Stream
    asked: np.ndarray
    photo_ids: pl.Series
    user_id: str
    month: int


Question = Callable[[Stream, str, np.random.Generator], tuple[np.ndarray, np.ndarray]]
"""Given a stream and the descriptor: the photos to keep, and which of those to ask for."""


@dataclass(frozen=True)
class Trial:
    """One split. Only the preferred descriptor is scored, on the photos that have it."""

    experiment: Experiment
    topic: Topic
    chains: Chains
    training: Photos
    cases: Sequence[Case]

    @property
    def descriptor(self) -> str:
        return next(iter(self.chains))

    @property
    def size(self) -> int:
        return self.chains[self.descriptor].size

    def truth(self, case: Case) -> np.ndarray:
        return case.stream.codes[self.descriptor].top[case.asked]

    def graphs(self) -> Iterator[tuple[str, Callable[[Case], Chains]]]:
        """Ours, the paper's and a variant of each, on the same codewords. Use them in turn."""
        yield from self._graphs_of("storyline", self.topic, self.chains)
        without_edges = read_chains(self.topic, with_edges=False)
        yield "storyline, no lasso", lambda _case: without_edges
        best = self.topic.rows("kernel_bandwidth", descriptor=self.descriptor, estimator="shrunk")
        with self._published() as paper:
            yield from self._graphs_of("paper", paper, read_chains(paper))
        with self._published(bandwidth=best[0][0] if best else None) as paper:
            tuned = read_chains(paper)
        yield "paper, tuned", lambda _case: tuned

    @contextmanager
    def _published(self, **changes: float | None) -> Iterator[Topic]:
        """The training side, fitted again with the paper's settings."""
        ours = GraphSettings.model_fields | RecommendingSettings.model_fields
        published = {name: value for name, value in paper_defaults().items() if name in ours}
        self.topic.forget_reads()
        with Topic(self.topic.database, self.topic.name, published | changes) as paper:
            fit(paper, *_MODEL)
            yield paper

    def _graphs_of(
        self, name: str, topic: Topic, crowd: Chains
    ) -> Iterator[tuple[str, Callable[[Case], Chains]]]:
        yield name, lambda _case: crowd
        if self.experiment.personalized:
            personal = lru_cache(1)(lambda audience: read_chains(topic, audience))
            yield f"{name} personalized", lambda case: personal(Audience(case.user_id, case.month))


def trials(experiment: Experiment, question: Question) -> Iterator[Trial]:
    random = np.random.default_rng(experiment.topic.settings.seed)
    most = MOST_PERSONAL_STREAMS if experiment.personalized else MOST_STREAMS
    for split in experiment.splits():
        with experiment.side(split.training) as topic, experiment.side(split.test) as held_out:
            fit(topic, *_MODEL)
            if experiment.personalized:
                copy_tables(experiment.topic, topic, ["user_links", "memberships"])
            chains = read_chains(topic)
            apply_model(topic, held_out, "photo_codes", "stream_members")
            training, test = read_photos(topic, chains), read_photos(held_out, chains)
            cases = list(_cases(test, next(iter(chains)), question, random))
            sample = sorted(random.permutation(len(cases))[: -(-most // experiment.folds)])
            if cases:
                yield Trial(experiment, topic, chains, training, [cases[i] for i in sample])


def marks(
    method: str, case: Case, truth: np.ndarray, belief: np.ndarray, *, is_probability: bool = True
) -> Iterator[dict[str, object]]:
    """Rows for `mean_scores`."""
    values = {"accuracy": np.mean(belief.astype(np.float32).argmax(axis=1) == truth)}
    if is_probability:
        chances = belief[np.arange(len(truth)), truth]
        values["log_loss"] = -np.log(chances.clip(min=SMALLEST_PROBABILITY)).mean()
    for metric, value in values.items():
        yield mark(method, metric, case, value, len(truth))


def mark(
    method: str, metric: str, case: Case, value: SupportsFloat, weight: int
) -> dict[str, object]:
    return {
        "method": method,
        "metric": metric,
        "case": case.photo_ids[0],
        "user_id": case.user_id,
        "value": float(value),
        "weight": weight,
    }


def with_gains(rows: Sequence[dict[str, object]], *baselines: str) -> pl.DataFrame:
    """Adds differences in accuracy on the same cases, whose intervals are far narrower."""
    frame = pl.DataFrame(rows)
    accuracy = frame.filter(metric="accuracy")
    rivals = [*(("storyline", name) for name in baselines), ("storyline personalized", "storyline")]
    gains = [
        accuracy.filter(method=method)
        .join(accuracy.filter(method=other), on="case", maintain_order="left")
        .with_columns(
            metric=pl.lit(f"accuracy_over_{other}"), value=pl.col("value") - pl.col("value_right")
        )
        .select(frame.columns)
        for method, other in rivals
    ]
    return pl.concat([frame, *gains]).sort("metric", maintain_order=True)


def _cases(
    test: Photos, descriptor: str, question: Question, random: np.random.Generator
) -> Iterator[Case]:
    for rows in test.streams(having=descriptor):
        kept, asked = question(test.stream.take(rows), descriptor, random)
        if len(asked):
            first = test.rows.row(rows[0], named=True)
            photo_ids = test.rows["photo_id"][rows[kept][asked]]
            stream = test.stream.take(rows[kept])
            yield Case(stream, asked, photo_ids, first["user_id"], first["taken_at"].month)
