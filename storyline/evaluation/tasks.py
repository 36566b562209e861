"""The evaluations that `storyline evaluate` offers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    run: str
    """`module:function`. It takes an `Experiment` and returns a list of `Score`."""

    truth: str | None = None
    """What the file given with --truth must hold, for a task that needs one."""

    can_personalize: bool = False


TASKS = {
    "next": Task("storyline.evaluation.gaps:score_next", can_personalize=True),
    "fill": Task("storyline.evaluation.gaps:score_fill", can_personalize=True),
    "moves": Task("storyline.evaluation.moves:score", can_personalize=True),
    "order": Task("storyline.evaluation.order:score"),
    "segments": Task("storyline.evaluation.segments:score", truth="each photo's true label"),
    "captions": Task("storyline.evaluation.captions:score"),
    "summaries": Task("storyline.evaluation.summaries:score", truth="the photos that people chose"),
}
