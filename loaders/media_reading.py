"""After all metadata is read: attaches each picture file to its photo, or loads it as a photo."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry, Kind, Place
from storyline.loaders.files.media import candidate_ids, is_picture, is_video
from storyline.loaders.formats import export
from storyline.loaders.records import Item, Picture, Refusal, Rejection
from storyline.loaders.values.ids import is_distinctive
lazy from storyline.loaders.formats import pictures


class MediaReading:
    def __init__(self, context: Context, awaited: Collection[str]) -> None:
        """`awaited` are the ids and file names in unread tables that may mark photos as private."""
        self._context = context
        self._awaited = awaited
        media = context.media
        left = [entry for entry in media.entries if entry.place not in media.claimed]
        stored, linked = self._stored_ids(left)
        self._private = {each for each, is_kept in stored.items() if not is_kept}
        self._private -= media.described_ids
        known = media.described_ids | stored.keys()
        self.owners = {
            entry.place: next(
                (each for each in candidate_ids(entry) if each in known), linked.get(entry.place)
            )
            for entry in left
        }
        # Where most pictures of a folder have metadata, the others are strays, not a user's own.
        self._balance: Counter[str] = Counter()
        for entry in filter(is_picture, media.entries):
            if self.owners.get(entry.place, True) and entry.place not in linked:
                self._balance[entry.folder] += 1
            elif not self.owners[entry.place] and not (
                media.originals_of(entry) or media.is_preview(entry)
            ):
                self._balance[entry.folder] -= 1

    def read(self, entry: Entry) -> Iterator[Item]:
        context, photo_id = self._context, self.owners[entry.place]
        if is_video(entry):
            if photo_id not in context.media.described_ids:
                yield Rejection("video", photo_id=photo_id)
        elif photo_id in self._private:
            yield Rejection("private", "An earlier load has marked it as not public.", photo_id)
        elif context.media.is_preview(entry) and (
            not photo_id or context.media.originals_of(entry)
        ):
            yield Rejection("copy", "It lies in a folder of thumbnails.")
        elif photo_id and entry.kind is Kind.IMAGE:
            yield Picture(photo_id, *context.media.claim(entry.place))
        elif photo_id:
            context.notes.add(
                "Pictures that cannot be decoded: {count}, such as {example}.", entry.name
            )
        else:
            yield from self._without_record(entry)

    def _without_record(self, entry: Entry) -> Iterator[Item]:
        context = self._context
        for original in context.media.originals_of(entry):
            if pictures.is_taken_with(entry, original, context):
                yield Rejection("copy", f"It shows the same photo as {original.file_name}.")
                return
        if self._is_stray(entry):
            likeliest = next(filter(str.isdigit, candidate_ids(entry)), None)
            detail = "No metadata describes this picture. Load it together with its metadata."
            yield Rejection("no_metadata", detail, likeliest)
        elif entry.kind is Kind.IMAGE:
            yield from pictures.read(entry, context)
        else:
            raise Refusal("unreadable", "The picture cannot be decoded.")

    def _is_stray(self, entry: Entry) -> bool:
        """Its record is missing or unread, and may say that it is private."""
        names = [entry.file_name, *candidate_ids(entry)]
        is_flickrs = any(re.fullmatch(r"\d{6,}", name) for name in names)
        return (
            any(name in self._awaited for name in names)
            or (is_flickrs and self._balance.get(entry.folder, -1) >= 0)
            or bool(export.MEDIA_PART.search(entry.name))
        )

    def _stored_ids(self, entries: list[Entry]) -> tuple[dict[str, bool], dict[Place, str]]:
        """From earlier loads: whether each named photo is stored, and the photo of each file."""
        database = self._context.database
        ids = {each for entry in entries for each in candidate_ids(entry)}
        schema = {"photo_id": pl.String, "is_distinctive": pl.Boolean}
        asked = pl.DataFrame([(each, is_distinctive(each)) for each in ids], schema, orient="row")
        with database.registered(asked_photos=asked):
            stored = dict(database.rows("stored_among", topic=self._context.options.topic))
        files = database.rows("described_files") if entries else []
        return stored, {Place(path, member): photo_id for photo_id, path, member in files}
