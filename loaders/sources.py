"""The sources of one load: their names, their files, and reading them into the staging."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from storyline.database.connection import Database
from storyline.errors import StorylineError
from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry
from storyline.loaders.files.media import Media, is_picture, is_video
from storyline.loaders.files.walking import Refused, Walker, source_name
from storyline.loaders.notes import Notes
from storyline.loaders.options import LoadOptions, Source
from storyline.loaders.reading import Reading
from storyline.loaders.tables.frames import path_or_frame
from storyline.loaders.writing.staging import Staging
from storyline.runtime.progress import track


class Sources(ExitStack):
    """Close it when the files are read. It never opens the paths in `skipped`."""

    def __init__(self, sources: Sequence[Source], skipped: Collection[str] = ()) -> None:
        super().__init__()
        if not sources:
            raise StorylineError("Name at least one file or folder to load.")
        self._sources = list(map(path_or_frame, sources))
        self.names = [
            source_name(each) if isinstance(each, Path) else "frame" + f"-{index}" * bool(index)
            for index, each in enumerate(self._sources)
        ]
        self._walker = self.enter_context(Walker(skipped))
        self._found: dict[int, list[Entry | Refused]] = {}

    def paths(self, used: Collection[int]) -> list[Path]:
        """Those of the sources with these numbers that are no frames."""
        sources = (self._sources[index] for index in used if index >= 0)
        return [each for each in sources if isinstance(each, Path)]

    def stage(
        self,
        database: Database,
        options: LoadOptions,
        extra_names: list[str],
        parameters: Mapping[str, Any],
        *,
        is_unseen: bool = False,
    ) -> Staging:
        """One pass over everything. The staging tables must be empty."""
        notes = Notes()
        items = [item for index in range(len(self._sources)) for item in self._items(index)]
        entries = [item for item in items if isinstance(item, Entry)]
        media = Media((e for e in entries if is_picture(e) or is_video(e)), self._walker, notes)
        context = Context(database, options, media, notes, extra_names, is_unseen)
        staging = Staging(context, parameters)
        reading = Reading(context, staging)
        for item in track(items, "Reading") if len(items) > 1 else items:
            if isinstance(item, int):
                reading.frame(item, self.names[item], self._sources[item])  # type: ignore[arg-type]
            elif isinstance(item, Refused):
                with staging.file(item.source, item.name):
                    raise item.refusal
            elif self._walker.is_companion(item):
                staging.credit(item.source)
            elif not (is_picture(item) or is_video(item)):
                reading.metadata(item)
        reading.finish(entries)
        for name in self._walker.passed_over:
            notes.pass_over(name)
        return staging

    def _items(self, index: int) -> Sequence[Entry | Refused | int]:
        """A frame stands for itself, by its number."""
        source = self._sources[index]
        if not isinstance(source, Path):
            return [index]
        if index not in self._found:
            self._found[index] = list(self._walker.walk(index, source))
        return self._found[index]
