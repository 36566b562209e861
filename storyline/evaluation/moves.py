"""The next different codeword: where somebody goes, given that they have moved."""

from collections.abc import Iterator

import numpy as np

from storyline.evaluation.experiment import Experiment
from storyline.evaluation.graph_baselines import Markov
from storyline.evaluation.scores import Score, mean_scores
from storyline.evaluation.trials import Case, Trial, marks, trials, with_gains
from storyline.recommending.inference import move_targets
from storyline.recommending.streams import Stream


def score(experiment: Experiment) -> list[Score]:
    rows = [
        row
        for trial in trials(experiment, _question)
        for method, case, belief in _answers(trial)
        for row in marks(method, case, trial.truth(case), belief)
    ]
    return mean_scores(with_gains(rows, "markov"), experiment.topic.settings.seed) if rows else []


def _question(
    stream: Stream, descriptor: str, _random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Every photo that leaves the codeword of an earlier one. Equal times have no order."""
    has_moved = (np.diff(stream.codes[descriptor].top) != 0) & (np.diff(stream.seconds) > 0)
    return np.arange(len(stream)), 1 + np.flatnonzero(has_moved)


def _answers(trial: Trial) -> Iterator[tuple[str, Case, np.ndarray]]:
    descriptor = trial.descriptor
    for method, chains_for in trial.graphs():
        for case in trial.cases:
            chain = chains_for(case)[descriptor]
            yield method, case, move_targets(chain, case.stream, descriptor, case.asked)
    markov = Markov(trial)
    popularity = np.broadcast_to(markov.popularity, markov.transitions.shape)
    for method, transitions in {"markov": markov.transitions, "popular": popularity}.items():
        moves = transitions * (1 - np.eye(trial.size))
        moves /= moves.sum(axis=1, keepdims=True)
        for case in trial.cases:
            yield method, case, moves[case.stream.codes[descriptor].top[case.asked - 1]]
