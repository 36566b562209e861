"""Reads the pictures that are new or changed, has the workers describe them, and stores that."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain, pairwise
from uuid import UUID

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from storyline.database.connection import Database
from storyline.features.pictures import deep
from storyline.features.pictures.descriptors import DESCRIPTORS, Description, describe
from storyline.features.pictures.files import PictureFiles, UnusableImage
from storyline.features.pictures.stored import pack
from storyline.runtime.progress import log, track

BATCH_FILES = 256
BATCH_BYTES = 100_000_000

# Six bits lose nothing that a classifier or a clustering notices.
_PIXEL_LEVELS = 63
_LINK_COLUMNS = dict.fromkeys(["photo_id", "file_stamp", "image_id", "problem"], pl.String)


@dataclass
class _Batch:
    links: list[dict[str, str | None]] = field(default_factory=list)
    contents: dict[str, tuple[bytes, int]] = field(default_factory=dict)
    """Each picture's bytes and rotation."""

    jobs: dict[str, Future[Description]] = field(default_factory=dict)


def cache_pictures(database: Database, files: pl.DataFrame) -> None:
    """`files` are rows of picture_files.sql; `wanted_kinds` is registered."""
    started = (_start(database, batch) for batch in _read(files))
    # The workers already fill the cores. They take the next batch while this one is stored.
    with threadpool_limits(1, "blas"):
        for batch, _next in pairwise(chain(started, [_Batch()])):
            _store(database, batch)


def _read(files: pl.DataFrame) -> Iterator[_Batch]:
    reader, batch, size, outdated = PictureFiles(), _Batch(), 0, 0
    rows = track(files.iter_rows(), "Describing pictures", len(files))
    for photo_id, path, member, rotation, old_stamp, old_image, is_described in rows:
        try:
            file = reader.find(path, member, rotation)
            if file.stamp == old_stamp and (is_described or old_image is None):
                continue
            data = file.read()
        except UnusableImage as error:
            # What was computed outlives the file, which may be on a disk that is not plugged in.
            if old_image is None:
                batch.links.append({"photo_id": photo_id, "problem": str(error)})
            elif not is_described:
                outdated += 1
        else:
            image_id = str(
                UUID(
                    bytes=sha256(data + b"turned %d" % rotation if rotation else data).digest()[:16]
                )
            )
            batch.links.append(
                {"photo_id": photo_id, "file_stamp": file.stamp, "image_id": image_id}
            )
            batch.contents[image_id] = data, rotation
            size += len(data)
        if len(batch.contents) >= BATCH_FILES or size >= BATCH_BYTES:
            yield batch
            batch, size = _Batch(), 0
    if batch.links:
        yield batch
    if outdated:
        log.warning(
            "The new model could not see %s pictures, whose files are gone. "
            "Put them back and run `build --refit`.",
            f"{outdated:,}",
        )


def _start(database: Database, batch: _Batch) -> _Batch:
    missing = _missing(database, batch.contents)
    keep_pixels = (missing["model"] != "").any()
    for image_id in missing["image_id"].unique(maintain_order=True):
        picture = batch.contents[image_id]
        batch.jobs[image_id] = database.executor.submit(describe, *picture, keep_pixels=keep_pixels)
    batch.contents.clear()
    return batch


def _store(database: Database, batch: _Batch) -> None:
    described, problems = {}, {}
    for image_id, job in batch.jobs.items():
        try:
            described[image_id] = job.result()
        except UnusableImage as error:
            problems[image_id] = str(error)
    for link in batch.links:
        if link.get("image_id") in problems:
            link.update(problem=problems[str(link["image_id"])], image_id=None)
    # Asked again, because the batch before may have held the same pictures.
    kinds = _missing(database, described).group_by("descriptor", "model", maintain_order=True)
    with database.transaction():
        for (descriptor, model), rows in kinds:
            pictures = [described[image_id] for image_id in rows["image_id"]]
            if model:
                _store_pretrained(database, rows, pictures, descriptor, model)
            else:
                _store_classical(database, rows, pictures)
        with database.registered(new_links=pl.DataFrame(batch.links, schema=_LINK_COLUMNS)):
            database.run("store_picture_links")


def _missing(database: Database, image_ids: Iterable[str]) -> pl.DataFrame:
    pictures = pl.Series("image_id", list(image_ids), pl.String).to_frame()
    with database.registered(read_pictures=pictures):
        return database.frame("missing_vectors")


def _store_classical(database: Database, rows: pl.DataFrame, pictures: list[Description]) -> None:
    for name in DESCRIPTORS:
        packed = pack(np.stack([picture.vectors[name] for picture in pictures]), _PIXEL_LEVELS)
        database.insert("image_vectors", rows.with_columns(packed, descriptor=pl.lit(name)))
    thumbnails = {
        "image_id": rows["image_id"],
        "colours": [picture.colours for picture in pictures],
        "jpeg": [picture.thumbnail for picture in pictures],
    }
    database.insert("image_thumbnails", pl.DataFrame(thumbnails))


def _store_pretrained(
    database: Database, rows: pl.DataFrame, pictures: list[Description], descriptor: str, model: str
) -> None:
    look = deep.classify_images if descriptor == "scene" else deep.embed_images
    vectors = look([picture.pixels for picture in pictures], model)
    database.insert("image_vectors", rows.hstack(pack(vectors)))
    if descriptor == "scene" and not database.rows("scene_classifier", model=model):
        classes = pl.DataFrame({"model": model, "name": deep.class_names(model)})
        database.insert("scene_classes", classes.with_row_index("position", offset=1))
