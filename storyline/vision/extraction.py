"""Fills the cache of features and thumbnails, in batches that each commit."""

import polars as pl

from storyline.pipeline.steps import Skip
from storyline.pipeline.topic import Topic
from storyline.progress import log


def describe_pictures(topic: Topic) -> None:
    database = topic.database
    database.run("delete_links_without_files")
    with database.registered(wanted_kinds=_wanted_kinds(topic)):
        files = topic.frame("picture_files")
        if not files.is_empty():
            # Imported here, since most dumps have no pixels and OpenCV and numba load slowly.
            from storyline.vision.caching import cache_pictures
            from storyline.vision.scenes import score_scenes

            cache_pictures(database, files)
            score_scenes(database)
    database.run("delete_unused_images")
    if files.is_empty():
        raise Skip("no features from pixels: the photos have no picture files.")
    for count, reason in topic.rows("set_aside_pictures"):
        log.warning(
            "%s: %s of %s pictures set aside (most often: %s). The view rejected_images lists "
            "them; `build --refit` looks again.",
            *(topic.name, f"{count:,}", f"{len(files):,}", reason),
        )


def _wanted_kinds(topic: Topic) -> pl.DataFrame:
    """The (descriptor, model) pairs that need pixels. `sift` stands for all that need no model."""
    trained = topic.database.frame("scene_classifier", model="")
    embedders = {topic.settings.image_model, *trained["image_model"]}
    pretrained = {("deep", model) for model in embedders} | {("scene", topic.settings.scene_model)}
    kinds = [("sift", ""), *sorted(kind for kind in pretrained if kind[1])]
    return pl.DataFrame(kinds, schema=["descriptor", "model"], orient="row")
