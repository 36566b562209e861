"""Encodes batch after batch of unseen photos in one workspace: making it takes longer than that."""

from collections.abc import Collection
from contextlib import ExitStack

import numpy as np
import polars as pl

from storyline.database.topics import MERGES
from storyline.loaders import LoadOptions, Source, UnseenPhotos
from storyline.pipeline.build import run_step
from storyline.pipeline.side_by_side import SMALL_DATA_OPTIMIZERS
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import copy_model, copy_photos, model_tables, workspace
from storyline.recommending.model import Chains
from storyline.recommending.streams import Photos, coded_photos, read_photos

Uncoded = list[tuple[str, bool, bool]]
"""The rows of uncoded_photos.sql."""


class Encoder:
    """Each call gives the photos' streams, and leaves the workspace as it was."""

    def __init__(self, topic: Topic, chains: Chains) -> None:
        self._topic, self._chains = topic, chains
        self._open = ExitStack()
        self._unseen = self._open.enter_context(workspace(topic))
        self._unseen.database.optimize_only(SMALL_DATA_OPTIMIZERS)
        self._unseen.database.run("begin_staging")
        settings = topic.settings
        idle = _idle_steps(chains, settings.codeword_column)
        steps = copy_model(topic, self._unseen, "photo_codes", "stream_members")
        self._steps = [each for each in steps if each.step.name not in idle]
        self._unseen.hold(model_tables())
        self._has_column_alone = set(chains) == {settings.codeword_column}
        self._is_lookup = (
            self._has_column_alone
            and not settings.descriptors
            and not topic.has_rows(MERGES["codeword"])
        )

    def encode_source(self, source: Source, options: LoadOptions) -> tuple[Photos, Uncoded]:
        with self._unseen as unseen, unseen.database.transaction(keep=False):
            photos = UnseenPhotos(unseen, [source], options)
            if self._has_column_alone:
                photos.require_codeword_column()
            if self._is_lookup and photos.is_plain and (found := self._look_up()):
                photos.say_notes()
                return found
            photos.store()
            return self._run_steps()

    def encode_stored(self, photo_ids: pl.Series) -> tuple[Photos, Uncoded]:
        with self._unseen as unseen, unseen.database.transaction(keep=False):
            copy_photos(self._topic, unseen, photo_ids)
            return self._run_steps()

    def close(self) -> None:
        self._open.close()

    def _run_steps(self) -> tuple[Photos, Uncoded]:
        self._unseen.note_empty(table for each in self._steps for table in each.step.writes)
        for each in self._steps:
            run_step(self._unseen, each)
        return read_photos(self._unseen, self._chains), self._unseen.rows("uncoded_photos")

    def _look_up(self) -> tuple[Photos, Uncoded] | None:
        """As `_run_steps`, but in one query. None if rows must be merged or left out."""
        staged = self._unseen.frame("staged_streams")
        if staged["problem"].count() or staged["photo_id"].n_unique() < len(staged):
            return None
        rows = (
            staged.lazy()
            .drop_nulls("seconds")
            .sort("period_start", "user_id", "seconds", "photo_id")
            .with_columns(stream_id=pl.struct("period_start", "user_id").rle_id().cast(pl.Int64))
            .collect()
        )
        ids = rows["codeword_id"].to_numpy()
        coded = np.flatnonzero(~np.isnan(ids))
        ones = np.ones(len(coded), int)
        uncoded = [
            (photo_id, seconds is not None, is_gap)
            for _, _, photo_id, _, seconds, is_gap, codeword_id in staged.rows()
            if codeword_id is None
        ]
        return coded_photos(rows, self._chains, coded, ids[coded], ones, ones), uncoded


def _idle_steps(descriptors: Collection[str], codeword_column: str) -> set[str]:
    """Those that prepare what none of these descriptors reads."""
    idle = set() if "text" in descriptors else {"photo_texts"}
    if {"text", "position", codeword_column}.issuperset(descriptors):
        idle |= {"photo_images", "reduced_vectors"}
    return idle
