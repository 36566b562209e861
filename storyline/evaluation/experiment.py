"""What a task is given: a topic, its options, and seeded splits by user."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from storyline.errors import StorylineError
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import copy_photos, workspace
from storyline.runtime.progress import track

PARTS_OF_ONE_SPLIT = 5


@dataclass(frozen=True)
class Split:
    """The ids of the photos on each side. No user is on both."""

    training: pl.Series
    test: pl.Series


@dataclass(frozen=True)
class Experiment:
    topic: Topic
    """Read-only, with the evaluation's --set applied."""

    folds: int = 5
    """Each user is held out once. With 1, a fifth of them are."""

    truth: Path | None = None
    truth_column: str | None = None
    personalized: bool = False

    def splits(self) -> Iterator[Split]:
        parts = self.folds if self.folds > 1 else PARTS_OF_ONE_SPLIT
        photos = self.topic.frame("photo_folds", parts=parts)
        held_out = sorted(photos["fold"].unique())
        if len(held_out) < 2:
            raise StorylineError(
                f"Topic {self.topic.name!r} has one user, and an evaluation holds users out. "
                "Load more people's photos."
            )
        for fold in track(held_out[: self.folds], "Evaluating"):
            is_test = photos["fold"] == fold
            yield Split(photos["photo_id"].filter(~is_test), photos["photo_id"].filter(is_test))

    @contextmanager
    def side(
        self, photo_ids: pl.Series, changes: Mapping[str, Any] | None = None
    ) -> Iterator[Topic]:
        """A workspace with only these photos and nothing fitted, for `fit` or `apply_model`."""
        with workspace(self.topic, changes) as topic:
            copy_photos(self.topic, topic, photo_ids)
            yield topic
