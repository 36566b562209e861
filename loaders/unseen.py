"""Photos for a workspace, all under its topic. A table of them may lack ids, users and times."""

from collections.abc import Sequence
from dataclasses import replace

from storyline.errors import StorylineError
from storyline.loaders import failures
from storyline.loaders.filters import filter_parameters
from storyline.loaders.options import LoadOptions, Source
from storyline.loaders.records import Alias, Photo, Rejection
from storyline.loaders.sources import Sources
from storyline.loaders.writing.merging import merge, resolve_users
from storyline.loaders.writing.privacy import has_marks, settle_privacy
from storyline.runtime.progress import log
lazy from storyline.pipeline.topic import Topic


def read_unseen(topic: Topic, sources: Sequence[Source], options: LoadOptions) -> None:
    topic.database.run("begin_staging")
    UnseenPhotos(topic, sources, options).store()


class UnseenPhotos:
    """Reads the sources into the empty tables that begin_staging.sql has made."""

    def __init__(self, topic: Topic, sources: Sequence[Source], options: LoadOptions) -> None:
        self._topic, database = topic, topic.database
        options = replace(options, topic=topic.name)
        extra_names = [name for name in (topic.settings.codeword_column, *options.keep) if name]
        with Sources(sources) as opened:
            parameters = filter_parameters(database, options)
            self._staging = opened.stage(database, options, extra_names, parameters, is_unseen=True)
        self._name = opened.names[0]
        if causes := failures.barren_sources(database, self._staging, opened.names):
            raise StorylineError(" ".join(causes))
        failures.warn_of_refusals(self._staging)
        failures.check_named_columns(self._staging)

    def require_codeword_column(self) -> None:
        failures.check_codeword_column(self._staging, self._topic.settings.codeword_column)

    @property
    def is_plain(self) -> bool:
        """Whether there are only photos, and none to filter, to hide or to shift in time."""
        staging = self._staging
        return (
            staging.columns.keys() == {Photo}
            and "utc_offset" not in staging.columns[Photo]
            and not has_marks(staging)
            and not staging.context.options.has_filters
        )

    def say_notes(self) -> None:
        self._staging.context.notes.say(is_brief=True)

    def store(self) -> None:
        database, staging = self._topic.database, self._staging
        if Alias in staging.columns:
            resolve_users(database, staging)
        if has_marks(staging):
            settle_privacy(
                database, staging, include_private=staging.context.options.include_private
            )
        merged = merge(database, staging, self._topic.name)
        first = None
        if merged.rejected_photos or Rejection in staging.columns:
            first = failures.first_rejection(database, staging, range(len(staging.files)))
        if not merged.records:
            raise StorylineError(
                f"There is no photo to read in {self._name}. {first or ''}".strip()
            )
        if first:
            count = sum(count for _, count in database.rows("rejection_counts"))
            log.warning("Rows or files left out: %d. The first is %s", count, first)
        if merged.contested:
            log.warning(
                "Photo ids that are on several rows, which count as one: %d.", merged.contested
            )
        self.say_notes()
        self._topic.forget_reads()
