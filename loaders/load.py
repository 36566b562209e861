"""A load from start to end: read and stage every source, then merge in one transaction."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from storyline.database.connection import Database
from storyline.database.topics import chosen_settings, mark_changed, topic_names
from storyline.errors import StorylineError
from storyline.loaders import failures
from storyline.loaders.filters import filter_parameters
from storyline.loaders.notes import listed
from storyline.loaders.options import LoadOptions, Source
from storyline.loaders.records import AlbumEntry, Photo, Picture, PlainPicture
from storyline.loaders.sources import Sources
from storyline.loaders.topic_name import topic_name
from storyline.loaders.writing import ledger, pictures
from storyline.loaders.writing.merging import merge, resolve_users
from storyline.loaders.writing.privacy import settle_privacy
from storyline.loaders.writing.staging import Staging
from storyline.loaders.writing.summary import Summary
from storyline.runtime.progress import log
lazy from storyline.settings import Settings


def load_sources(
    database: Database, sources: Sequence[Source], options: LoadOptions
) -> pl.DataFrame:
    """Returns the summary. Raises `PartialLoad` after storing, if some source yields nothing."""
    own_files = [
        path + suffix
        for (path,) in database.rows("database_paths")
        for suffix in ("", ".wal", ".tmp", ".images")
    ]
    with Sources(sources, own_files) as opened, database.transaction(keep=not options.dry_run):
        staging = _stage(database, opened, options)
        causes = failures.barren_sources(database, staging, opened.names)
        if not staging.fruitful_sources:
            raise StorylineError(" ".join(causes))
        failures.warn_of_refusals(staging)
        failures.check_named_columns(staging, causes)
        summary = _store(database, opened, staging, options)
        if summary.is_empty and not database.rows("attached_count")[0][0]:
            causes = [*causes, _why_nothing(database, staging, summary)]
            # That a photo is private is worth keeping, even from a load of nothing else.
            if "private" not in summary.set_aside:
                staging.context.notes.say()
                raise StorylineError(" ".join(causes))
        database.run("end_staging")
    for file in map(Path, filter(None, () if options.dry_run else summary.removed)):
        # Only a download is ours to delete.
        if any(map(file.is_relative_to, own_files)):
            file.unlink(missing_ok=True)
    staging.context.notes.say()
    if causes:
        raise failures.PartialLoad(" ".join(causes), summary.frame())
    return summary.frame()


def _stage(database: Database, sources: Sources, options: LoadOptions) -> Staging:
    topics = [options.topic] if options.topic else topic_names(database)
    codewords = (chosen_settings(database, topic).get("codeword_column") for topic in topics)
    named = [options.codeword, *options.keep, *(() if options.codeword else codewords)]
    extra_names = list(dict.fromkeys(filter(None, named)))
    parameters = filter_parameters(database, options)
    database.run("begin_staging")
    staging = sources.stage(database, options, extra_names, parameters)
    if options.whole_streams:
        database.run("match_days")
        parameters["is_second_pass"] = True
        database.run("begin_staging")
        staging = sources.stage(database, options, extra_names, parameters)
    return staging


def _store(database: Database, sources: Sources, staging: Staging, options: LoadOptions) -> Summary:
    known = topic_names(database)
    with_photos = {staging.files[number].source for number in +staging.photos_read}
    context = staging.context
    if context.has_derived_ids:
        database.run("number_derived_ids")
    if PlainPicture in staging.columns:
        pictures.follow_edits(database)
    default_topic = options.topic or (
        known[0]
        if len(known) == 1
        else topic_name(database, sources.paths(with_photos), context.people)
    )
    _note_gaps(database, staging)
    resolve_users(database, staging)
    pictures.find_claims(database, default_topic)
    _note_shared_albums(database, staging)
    removed = settle_privacy(database, staging, include_private=options.include_private)
    if options.whole_streams:
        settings = Settings.resolve(chosen_settings(database, default_topic))
        database.run("match_outings", stream_gap=settings.stream_gap)
    if options.has_filters:
        database.run("drop_unmatched")
    if handed_over := pictures.hand_over(database, context.notes):
        staging.columns.setdefault(Picture, set())
    merged = merge(database, staging, default_topic)
    if handed_over:
        database.run("keep_pictures_topics")
    summary = Summary.of(database, merged, staging.photos_read.total(), removed)
    has_fresh = ledger.register_topics(database, default_topic, options.codeword)
    topics = list(has_fresh)
    load_id = ledger.record_load(database, staging, summary, sources.names, topics, default_topic)
    mark_changed(database, merged.fresh_tables, filter(has_fresh.get, topics), added_by=load_id)
    if topics and not options.topic:
        log.info("Topic%s: %s", "s" * (len(topics) > 1), listed(list(map(repr, topics))))
    _note_codewords(database, staging, topics)
    if summary.added:
        _note_lacks(database, staging, topics)
    return summary


def _note_gaps(database: Database, staging: Staging) -> None:
    """What shows that a crawl or an export is incomplete."""
    notes = staging.context.notes
    if len(staging.pages) > 1:
        for (file,) in database.rows("repeated_pages", pages=sorted(staging.pages)):
            notes.add(
                "Pages that add no new photo: {count}, such as {example}. A search stops at 4,000 "
                "results: split the crawl by date.",
                staging.files[file].name,
            )
    if AlbumEntry in staging.columns:
        for (photo_id,) in database.rows("unknown_album_photos"):
            notes.add("Unknown photos that albums list: {count}, such as {example}.", photo_id)


def _note_shared_albums(database: Database, staging: Staging) -> None:
    """A column of albums' names, such as "Wedding", joins albums that share nothing else."""
    if "album_id" in staging.columns.get(Photo, ()):
        [(count, example)] = database.rows("shared_albums")
        staging.context.notes.add(
            "Albums with several owners: {count}, such as {example}. Each counts as one album; "
            "if they only share a name, give each owner's its own id.",
            example,
            count,
        )


def _note_codewords(database: Database, staging: Staging, topics: Sequence[str]) -> None:
    for topic in topics:
        column = chosen_settings(database, topic).get("codeword_column")
        if column and column not in staging.context.found_names:
            staging.context.notes.add(
                "These photos lack the topic's codeword column {example}, so they get no codeword "
                "from it.",
                column,
            )


def _note_lacks(database: Database, staging: Staging, topics: Sequence[str]) -> None:
    """What a build will not find in these photos."""
    held = {content for (content,) in database.rows("staged_contents")}
    if any(chosen_settings(database, each).get("codeword_column") for each in topics):
        held |= {"position", "text"}
    lacks = {
        "clock": "a time of day, so they show no order and no moves",
        "position": "a position, so they show no places and no map",
        "text": "a title, description or tag, so they give no names to places and events",
    }
    for content, lack in lacks.items():
        staging.context.notes.add(f"None of these photos has {lack}.", count=content not in held)


def _why_nothing(database: Database, staging: Staging, summary: Summary) -> str:
    if summary.filtered and not summary.set_aside:
        return f"Nothing was loaded: the filters match none of the {summary.filtered:,} photos."
    counts = ", ".join(f"{count:,} {reason}" for reason, count in summary.set_aside.items())
    first = failures.first_rejection(database, staging, range(len(staging.files)))
    cause = f"Set aside: {counts}. {first}" if first else "The sources describe no photo."
    return f"Nothing was loaded. {cause}"
