from collections.abc import Sequence
from functools import cached_property
from typing import Unpack

lazy import polars as pl

from storyline.api.session import Session
from storyline.errors import StorylineError
lazy from storyline.graphs.audience import audience_of
lazy from storyline.loaders import LoadOptions
lazy from storyline.loaders.options import Reading, Source
lazy from storyline.recommending.predictor import PredictOptions, Predictor

MOST_NEXT_PHOTOS = 1000


class Recommending(Session):
    def predict(
        self,
        source: Source | None = None,
        topic: str | None = None,
        *,
        album: str | None = None,
        top: int = 1,
        next_photos: int | None = None,
        descriptor: str | None = None,
        revisits: bool = True,
        for_user: str | None = None,
        month: int | str | None = None,
        near: str | Sequence[float] | None = None,
        **reading: Unpack[Reading],
    ) -> pl.DataFrame:
        """Suggest `top` codewords, each with a photo, for every gap in unseen streams.

        A gap is a row with a user and a time but no content. `next_photos` adds that many after
        each stream; for a stored `album` it is 1 unless given. Nothing is stored.
        """
        options = LoadOptions(**reading)
        if (source is None) == (album is None):
            raise StorylineError("Give either a SOURCE or --album ID.")
        if top < 1:
            raise StorylineError(f"--top takes a number from 1 up, not {top}.")
        next_photos = int(source is None) if next_photos is None else next_photos
        if not 0 <= next_photos <= MOST_NEXT_PHOTOS:
            raise StorylineError(f"--next takes 0 to {MOST_NEXT_PHOTOS}, not {next_photos}.")
        if topic not in self._predictors:
            self._predictors[topic] = Predictor(self._built_topic(self._reading(), topic))
        predictor = self._predictors[topic]
        with predictor.topic as opened:
            audience = audience_of(opened, for_user=for_user, month=month, near=near)
        asked = PredictOptions(top, next_photos, descriptor, revisits, audience)
        if source is None:
            return predictor.predict_album(str(album), asked)
        return predictor.predict_source(source, options, asked)

    def close(self) -> None:
        while self._predictors:
            self._predictors.popitem()[1].close()
        super().close()

    @cached_property
    def _predictors(self) -> dict[str | None, Predictor]:
        """By topic, for as long as the file is open for reading and so cannot change."""
        return {}
