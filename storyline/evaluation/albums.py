"""What the album tasks share: a model fitted on one side, and the other side's albums."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl

from storyline.errors import StorylineError
from storyline.evaluation.experiment import Experiment, Split
from storyline.events.album_labels import label, with_segments
from storyline.events.contents import contents_of
from storyline.events.problems import Decoder, pose
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import apply_model, fit
from storyline.settings import Settings

NO_TEMPORAL = {"transition_weight": 0, "order_weight": 0}


@dataclass(frozen=True)
class Fitted:
    """Events fitted on the training side of a split."""

    topic: Topic
    decoder: Decoder

    def decode(self, contents: pl.DataFrame, **changes: Any) -> pl.DataFrame:
        """The photos with their events by the ILP, under changed settings."""
        settings = Settings.resolve({**self.topic.chosen, **changes})
        problems = pose(contents, self.decoder, settings)
        return label(self.topic, self.decoder, contents, problems, settings)[0]

    def nearest(self, contents: pl.DataFrame) -> pl.DataFrame:
        """The photos with the events that each fits best on its own."""
        affinities = self.decoder.model.affinities(contents)
        event_id = self.decoder.model.ids[affinities.best_events()]
        score = (affinities.caption + affinities.picture).max(axis=1)
        return with_segments(contents.with_columns(event_id=event_id, score=score))


@dataclass(frozen=True)
class Fold:
    training: Topic
    test: Topic
    contents: pl.DataFrame
    """The test side's albums, described with the training side's model."""

    @contextmanager
    def fitted(self, event_method: str | None = None) -> Iterator[Fitted]:
        """One at a time: each fit replaces the one before."""
        changes = {"event_method": event_method or self.training.settings.event_method}
        with Topic(self.training.database, self.training.name, changes) as topic:
            fit(topic, "ordered_events")
            decoder = Decoder.load(topic)
            if decoder is None:
                raise StorylineError(
                    f"Topic {topic.name!r} has too few captions or pictures to learn events from."
                )
            yield Fitted(topic, decoder)


def folds(experiment: Experiment, *, may_be_alone: bool = False) -> Iterator[Fold]:
    """With `may_be_alone`, a single user's photos are on both sides, as they are in a build."""
    targets = ("album_members", "album_contents", "thumbnails")
    owners = experiment.topic.frame("topic_photo_owners")
    is_alone = may_be_alone and owners["user_id"].n_unique() == 1
    everything = Split(owners["photo_id"], owners["photo_id"])
    for split in [everything] if is_alone else experiment.splits():
        with experiment.side(split.training) as training, experiment.side(split.test) as test:
            fit(training, *targets)
            apply_model(training, test, *targets)
            contents = contents_of(test, test.frame("album_members"))
            if len(contents):
                yield Fold(training, test, contents)
