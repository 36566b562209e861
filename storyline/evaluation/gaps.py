"""The tasks of section 4.3: the next ten photos of a stream, and ten from its middle."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np
from threadpoolctl import threadpool_limits

from storyline.errors import StorylineError
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.graph_baselines import (
    Clustering,
    HiddenMarkov,
    Markov,
    Nearest,
    PageRank,
    Stay,
)
from storyline.evaluation.likeness import Likeness
from storyline.evaluation.scores import Score, mean_scores
from storyline.evaluation.trials import Case, Trial, mark, marks, trials, with_gains
from storyline.recommending.picking import Library, Picker
from storyline.recommending.streams import Stream
from storyline.recommending.suggesting import Beliefs, believe, suggest
from storyline.runtime.progress import log

ASKED = 10
STREAM_SAMPLE = 50

Baselines = dict[str, Callable[[Trial], Callable[[Stream, np.ndarray], np.ndarray]]]
BASELINES: Baselines = {
    "stay": Stay,
    "nearest": Nearest,
    "markov": Markov,
    "hmm": HiddenMarkov,
    "pagerank": PageRank,
    "clustering": Clustering,
}
WITHOUT_PROBABILITIES = {"stay", "nearest", "pagerank", "clustering"}


def score_next(experiment: Experiment) -> list[Score]:
    return _score(experiment, in_middle=False)


def score_fill(experiment: Experiment) -> list[Score]:
    return _score(experiment, in_middle=True)


def _score(experiment: Experiment, *, in_middle: bool) -> list[Score]:
    likeness = Likeness(experiment.topic)
    baselines = _baselines(in_middle=in_middle)
    rows: list[dict[str, object]] = []
    for trial in trials(experiment, partial(_question, in_middle=in_middle)):
        library = Library(trial.topic, trial.chains) if likeness.has_pictures else None
        for method, case, beliefs in _answers(trial, baselines):
            is_probability = method not in WITHOUT_PROBABILITIES
            belief = beliefs[trial.descriptor]
            rows += marks(method, case, trial.truth(case), belief, is_probability=is_probability)
            if library:
                found = suggest(beliefs, case.stream.minutes[case.asked], Picker(library))
                pairs = zip(case.photo_ids, (each.photo_id for each in found), strict=True)
                if decibels := likeness.psnr(pairs):
                    rows.append(mark(method, "psnr", case, np.mean(decibels), len(decibels)))
    if not rows:
        raise StorylineError(
            f"No stream of {experiment.topic.name!r} has the {ASKED + 1 + in_middle} photos with "
            "codewords that this task needs. The task `moves` takes shorter ones."
        )
    plain_guesses = [name for name in ("stay", "nearest") if name in baselines]
    return mean_scores(with_gains(rows, *plain_guesses), experiment.topic.settings.seed)


def _baselines(*, in_middle: bool) -> Baselines:
    baselines = dict(BASELINES)
    if not in_middle:
        del baselines["nearest"]  # With no later photo, it is `stay`.
    if not find_spec("hmmlearn"):
        del baselines["hmm"]
        log.info(
            "The baseline `hmm` is left out: it needs hmmlearn. "
            "In a clone of storyline, run: pip install '.[baselines]'"
        )
    return baselines


def _question(
    stream: Stream, _descriptor: str, random: np.random.Generator, *, in_middle: bool
) -> tuple[np.ndarray, np.ndarray]:
    """At most 50 evenly spaced photos, of which ten in a row from a random place are asked for."""
    kept = np.linspace(0, len(stream) - 1, min(len(stream), STREAM_SAMPLE)).round().astype(int)
    last_start = len(kept) - ASKED - in_middle
    if last_start < 1:
        return kept, kept[:0]
    asked = random.integers(1, last_start, endpoint=True) + np.arange(ASKED)
    return (kept if in_middle else kept[: asked[-1] + 1]), asked


def _answers(trial: Trial, baselines: Baselines) -> Iterator[tuple[str, Case, Beliefs]]:
    shown = [(case, case.stream.hiding(case.asked)) for case in trial.cases]
    for method, chains_for in trial.graphs():
        for case, stream in shown:
            yield method, case, believe(chains_for(case), stream, case.asked)
    # These fits are small and many: more threads only wait for each other.
    with threadpool_limits(1):
        for method, fitted_on in baselines.items():
            baseline = fitted_on(trial)
            for case, stream in shown:
                yield method, case, {trial.descriptor: baseline(stream, case.asked)}
