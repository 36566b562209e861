"""What to tell the user about the sources that did not load."""

from collections.abc import Sequence

import polars as pl

from storyline.database.connection import Database
from storyline.errors import StorylineError
from storyline.loaders.notes import safe
from storyline.loaders.writing.staging import Staging
from storyline.runtime.progress import log

MOST_LINES = 5


class PartialLoad(StorylineError):
    """Some source yielded nothing. What the others held is stored, as `summary` says."""

    def __init__(self, message: str, summary: pl.DataFrame) -> None:
        super().__init__(message)
        self.summary = summary


def barren_sources(database: Database, staging: Staging, names: Sequence[str]) -> list[str]:
    """For each source that has yielded nothing, a sentence that says why."""
    fruitful = staging.fruitful_sources
    barren = [source for source in range(len(names)) if source not in fruitful]
    causes = [_cause(database, staging, source, names[source]) for source in barren[:MOST_LINES]]
    more = len(barren) - len(causes)
    return causes + [f"{more:,} more sources hold nothing to load."] * bool(more)


def first_rejection(database: Database, staging: Staging, files: Sequence[int]) -> str | None:
    for file, place, cause in database.rows("first_rejection", files=list(files)):
        return f"{staging.files[file].name}{f', row {place}' if place else ''}: {cause}"
    return None


def warn_of_refusals(staging: Staging) -> None:
    """Name the files that were set aside whole, within sources that did load."""
    fruitful = staging.fruitful_sources
    refused = [file for file in staging.files if file.refusal and file.source in fruitful]
    for file in refused[:MOST_LINES]:
        log.warning("Set aside %s: %s", safe(file.name), file.refusal)
    if len(refused) > MOST_LINES:
        log.warning("%s more files were set aside.", f"{len(refused) - MOST_LINES:,}")


def check_named_columns(staging: Staging, failures: Sequence[str] = ()) -> None:
    """A column that no source has is a slip of the user's, and nothing should be stored."""
    context = staging.context
    options, has_photos = context.options, staging.photos_read.total() > 0
    named = [("--codeword", options.codeword)] * has_photos
    # These two may be meant for a source that could not be read.
    if not failures:
        named += [("--column", name) for name in options.named_columns.values()]
        named += [("--keep", name) for name in options.keep if has_photos]
    for option, name in named:
        if name and name not in context.found_names:
            cause = f"{option}: no source has a column {name!r}. {context.last_header}"
            raise StorylineError(" ".join([*failures, cause.strip()]))


def check_codeword_column(staging: Staging, column: str) -> None:
    """Without it, every row would be taken for a gap."""
    if column not in staging.context.found_names:
        cause = f"The source lacks the topic's codeword column {column!r}."
        remedy = "Add it, or rename one, and leave it empty in the gaps."
        raise StorylineError(" ".join(filter(None, [cause, staging.context.last_header, remedy])))


def _cause(database: Database, staging: Staging, source: int, name: str) -> str:
    numbers = [number for number, file in enumerate(staging.files) if file.source == source]
    refused = [file for number in numbers if (file := staging.files[number]).refusal]
    # A table in need of an option says more than the README beside it.
    refused.sort(
        key=lambda file: file.refusal is not None and file.refusal.reason == "unrecognised"
    )
    if refused:
        return f"{safe(refused[0].name)}: {refused[0].refusal}"
    cause = first_rejection(database, staging, numbers)
    return cause or f"{name} holds no photos, friendships or memberships."
