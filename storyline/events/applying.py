"""`segment`, `order` and `summarize`: a fitted topic applied to unseen albums, or a stored one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import polars as pl

from storyline.errors import StorylineError
from storyline.events.captions import fitting_captions, is_name_true
from storyline.events.contents import contents_of
from storyline.events.order_weights import in_story_order
from storyline.loaders import LoadOptions, Source, read_unseen
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import apply_model, fit, workspace
lazy from storyline.events.summaries import event_sizes, summarise, with_pictures


@dataclass(frozen=True)
class AlbumChoice:
    """Either the albums of `source`, or the stored `album`."""

    source: Source | None
    album: str | None
    options: LoadOptions

    def __post_init__(self) -> None:
        if (self.source is None) == (self.album is None):
            raise StorylineError("Give either a SOURCE or --album ID.")

    @property
    def is_folder(self) -> bool:
        return isinstance(self.source, str | PathLike) and Path(self.source).is_dir()


def segment(topic: Topic, request: AlbumChoice) -> pl.DataFrame:
    names = topic.frame("events").select("event_id", event="name")
    if names.is_empty():
        raise StorylineError(
            f"Topic {topic.name!r} has no events: they need albums with captions or pictures."
        )
    with _holding_albums(topic, request) as holder:
        if holder is not topic:
            apply_model(topic, holder, "album_labels")
        named = _members(holder, request).join(names, on="event_id", maintain_order="left")
    return named.select("album_id", "photo_id", "event_id", "event", "segment")


def order(topic: Topic, request: AlbumChoice) -> pl.DataFrame:
    if topic.frame("order_weights").is_empty():
        raise StorylineError(
            f"Topic {topic.name!r} has learned no order: that needs albums with times, and "
            "captions or pictures."
        )
    with _holding_albums(topic, request, hide_times=True) as holder:
        if holder is not topic:
            apply_model(topic, holder, "album_members", "album_contents")
        return in_story_order(topic, contents_of(holder, _members(holder, request)))


def summarize(topic: Topic, request: AlbumChoice, budget: int) -> pl.DataFrame:
    """`topic` need not have events, nor be built."""
    events = topic.frame("events")
    with _holding_albums(topic, request, whole_folder=True) as holder:
        if holder is not topic:
            if len(events):
                apply_model(topic, holder, "album_labels", "thumbnails")
            # A topic without pictures has no axes to describe these ones by.
            if events.is_empty() or topic.frame("vector_axes").is_empty():
                fit(holder, "album_members", "album_contents", "thumbnails")
        contents = with_pictures(holder, contents_of(holder, _members(holder, request)))
    sizes = event_sizes(topic, contents)
    chosen = summarise(contents, budget, sizes, as_published=topic.settings.event_method == "paper")
    chosen = chosen.with_columns(
        typical=fitting_captions(topic, chosen),
        event_id=pl.when(is_name_true(topic, chosen)).then("event_id"),
    )
    names = events.select("event_id", event="name")
    return chosen.join(names, on="event_id", how="left", maintain_order="left").select(
        "album_id",
        "photo_id",
        "taken_at",
        "image_path",
        "event",
        caption=pl.coalesce("typical", "caption"),
        own_caption="caption",
    )


@contextmanager
def _holding_albums(
    topic: Topic, request: AlbumChoice, *, hide_times: bool = False, whole_folder: bool = False
) -> Iterator[Topic]:
    """The topic itself for a stored album, else a workspace with the source's photos."""
    if request.source is None:
        yield topic
        return
    with workspace(topic) as unseen:
        read_unseen(unseen, [request.source], request.options)
        if hide_times:
            unseen.rows("hide_times")
        unseen.rows("gather_loose_photos", gather_all=whole_folder and request.is_folder)
        yield unseen


def _members(holder: Topic, request: AlbumChoice) -> pl.DataFrame:
    members = holder.frame("chosen_members", album=request.album)
    if members.is_empty():
        raise StorylineError(
            f"Topic {holder.name!r} has no album {request.album!r}. The view `albums` lists them."
        )
    return members
