from functools import partial
from typing import Literal

lazy import polars as pl

from storyline.api.session import Session
from storyline.database.topics import choose_topic, topic_names
from storyline.errors import StorylineError
from storyline.pipeline.freshness import warn_if_stale
lazy from storyline.maintenance import forgetting
lazy from storyline.maintenance.audits import run_audits
lazy from storyline.maintenance.naming import merge, rename
lazy from storyline.maintenance.status import status
lazy from storyline.pipeline.build import build_topic


class Maintaining(Session):
    def status(self, topic: str | None = None) -> pl.DataFrame:
        """One row per topic: what is loaded, built and stale."""
        database = self._reading()
        names = topic_names(database) if topic is None else [choose_topic(database, topic)]
        return status(database, names)

    def check(self) -> pl.DataFrame:
        """One row per audit. The database is sound when every `violations` is 0."""
        warn_if_stale(self._reading())
        return run_audits(self._reading())

    def rename(
        self, kind: Literal["codeword", "event"], old: str | int, new: str, topic: str | None = None
    ) -> None:
        """Name a codeword or an event, given its name or id. "" restores the fitted name."""
        with self._writing() as database, self._built_topic(database, topic) as opened:
            rename(opened, kind, old, new)

    def merge(
        self,
        kind: Literal["codeword", "event"],
        kept: str | int,
        other: str | int | None = None,
        topic: str | None = None,
        *,
        undo: bool = False,
    ) -> None:
        """Join `other` to `kept`, and rebuild. With `undo`, part what was merged into it."""
        if (other is None) != undo:
            raise StorylineError(f"Name two {kind}s to merge, or one with --undo.")
        with self._writing() as database, self._built_topic(database, topic) as opened:
            with database.transaction():
                merge(opened, kind, kept, other)
            build_topic(opened)

    def forget(
        self, *, user: str | None = None, load: int | None = None, topic: str | None = None
    ) -> int:
        """Remove a person, a load or a topic, and rebuild without. Returns the photos removed."""
        if [user, load, topic].count(None) != 2:
            raise StorylineError("Say what to forget, with one of --user, --load and --topic.")
        if user is not None:
            remove = partial(forgetting.remove_user, user_id=user)
        elif load is not None:
            remove = partial(forgetting.remove_load, load_id=load)
        else:
            remove = partial(forgetting.remove_topic, name=str(topic))
        with self._writing() as database:
            return forgetting.forget(database, self.path, remove)
