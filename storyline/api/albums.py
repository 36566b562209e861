from collections.abc import Iterator
from contextlib import contextmanager
from typing import Unpack

lazy import polars as pl

from storyline.api.session import Session
from storyline.database.files import scratch_database
from storyline.database.topics import choose_topic, is_built, topic_names
from storyline.errors import StorylineError
from storyline.runtime.progress import log
lazy from storyline.events.applying import AlbumChoice, order, segment, summarize
lazy from storyline.loaders import LoadOptions
lazy from storyline.loaders.options import Reading, Source
lazy from storyline.loaders.tables.frames import path_or_frame
lazy from storyline.pipeline.topic import Topic


class Albums(Session):
    """Each operation takes the albums of a `source`, or a stored `album`, and stores nothing."""

    def segment(
        self,
        source: Source | None = None,
        topic: str | None = None,
        *,
        album: str | None = None,
        **reading: Unpack[Reading],
    ) -> pl.DataFrame:
        """Split albums into events: album_id, photo_id, event_id, event, segment."""
        request = _request(source, album, reading)
        with self._built_topic(self._reading(), topic) as opened:
            return segment(opened, request)

    def order(
        self,
        source: Source | None = None,
        topic: str | None = None,
        *,
        album: str | None = None,
        **reading: Unpack[Reading],
    ) -> pl.DataFrame:
        """Put each album in story order, without reading times: album_id, photo_id, position."""
        request = _request(source, album, reading)
        with self._built_topic(self._reading(), topic) as opened:
            return order(opened, request)

    def summarize(
        self,
        source: Source | None = None,
        topic: str | None = None,
        *,
        album: str | None = None,
        photos: int = 7,
        **reading: Unpack[Reading],
    ) -> pl.DataFrame:
        """Pick `photos` per album. Without a built topic, even without a file, from a source alone.

        Returns album_id, photo_id, taken_at, image_path, event, caption and own_caption.
        """
        request = _request(source, album, reading)
        if photos < 1:
            raise StorylineError(f"--photos takes a number from 1 up, not {photos}.")
        is_alone = album is None and not self._is_built(topic)
        with self._no_topic() if is_alone else self._built_topic(self._reading(), topic) as opened:
            return summarize(opened, request, photos)

    def _is_built(self, topic: str | None) -> bool:
        if topic is None and not (self.path.exists() and topic_names(self._reading())):
            return False
        database = self._reading()
        return is_built(database, choose_topic(database, topic))

    @contextmanager
    def _no_topic(self) -> Iterator[Topic]:
        log.info("%s holds no built topic, so each album is summarised on its own.", self.path)
        with scratch_database(self.resources) as scratch, Topic(scratch, "album") as topic:
            yield topic


def _request(source: Source | None, album: str | None, reading: Reading) -> AlbumChoice:
    return AlbumChoice(
        None if source is None else path_or_frame(source), album, LoadOptions(**reading)
    )
