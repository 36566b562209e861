"""Fills the cache of features and thumbnails, in batches that each commit."""

from contextlib import suppress

import polars as pl

from storyline.features.pictures.files import PictureFiles, UnusableImage
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log
lazy from storyline.features.pictures.caching import cache_pictures
lazy from storyline.features.pictures.scenes import score_scenes


def fill(topic: Topic) -> None:
    topic.rows("delete_links_without_files")
    files = _cache(topic) if topic.has_rows("photo_files") else 0
    topic.rows("delete_unused_images")
    if not files:
        raise Skip("no features from pixels: the photos have no picture files.")
    for count, reason in topic.rows("set_aside_pictures"):
        log.warning(
            "%s: %s of %s pictures set aside (most often: %s). The view rejected_images lists "
            "them.",
            *(topic.name, f"{count:,}", f"{files:,}", reason),
        )


def files_have_changed(topic: Topic) -> bool:
    """A file that is gone is no change: what was computed from it stays."""
    reader = PictureFiles()
    for path, member, rotation, stamp in topic.rows("picture_stamps"):
        with suppress(UnusableImage):
            file = reader.find(path, member, rotation)
            if file.stamp != stamp and file.is_within_limit:
                return True
    return False


def _cache(topic: Topic) -> int:
    """Returns how many files the topic has."""
    with topic.database.registered(wanted_kinds=_wanted_kinds(topic)):
        files = topic.frame("picture_files")
        if not files.is_empty():
            cache_pictures(topic.database, files)
            score_scenes(topic.database)
            topic.forget_reads()
    return len(files)


def _wanted_kinds(topic: Topic) -> pl.DataFrame:
    """The (descriptor, model) pairs that need pixels. `sift` stands for all that need no model."""
    trained = topic.database.frame("scene_classifier", model="")
    embedders = {topic.settings.image_model, *trained["image_model"]}
    pretrained = {("deep", model) for model in embedders} | {("scene", topic.settings.scene_model)}
    kinds = [("sift", ""), *sorted(kind for kind in pretrained if kind[1])]
    return pl.DataFrame(kinds, schema=["descriptor", "model"], orient="row")
