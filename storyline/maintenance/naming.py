"""What users know better: their own names for codewords and events, and which of them are one."""

import polars as pl

from storyline.database.topics import MERGES, mark_changed
from storyline.errors import StorylineError, unknown
from storyline.pipeline.topic import Topic


def rename(topic: Topic, kind: str, old: str | int, new: str) -> None:
    """An empty name restores the fitted one, or drops a name that a refit has left unused."""
    new = new.strip()
    if not new and isinstance(old, str) and topic.rows("drop_name", kind=kind, name=old):
        return
    found = _find(topic, kind, old)
    if any(is_match and id_ != found for id_, _, is_match in _candidates(topic, kind, new)):
        raise StorylineError(
            f"Another {kind} is called {new!r}. Choose another name, or `storyline merge` the two."
        )
    with topic.database.transaction():
        topic.rows("store_name", kind=kind, id=found, name=new)


def merge(topic: Topic, kind: str, kept: str | int, other: str | int | None) -> None:
    """Count `other` as `kept` from the next build on. Without it, undo the merges of `kept`."""
    named = [_find(topic, kind, each) for each in (kept, other) if each is not None]
    merges = topic.frame("given_merges").filter(kind=kind)
    is_named = pl.col("id").is_in(named) | pl.col("into_id").is_in(named)
    has_kept, has_other = pl.col("has_kept"), pl.col("has_other")
    if other is None:
        if merges.filter(is_named).is_empty():
            raise StorylineError(f"Nothing has been merged into {kept!r}.")
        merges = merges.filter(~is_named)
    else:
        _check_mergeable(topic, kind, *named)
        # This merge takes the place of those that a refit has broken for either of the two.
        merges = merges.filter(~is_named | has_kept & has_other)
        merges = merges.with_columns(pl.col("into_id").replace(named[1], named[0]))
    rows = merges.filter(has_kept | has_other)["id", "into_id"].rows()
    rows += [(each, named[0]) for each in named[1:]]
    topic.replace(MERGES[kind], pl.DataFrame(rows, ["id", "into_id"], orient="row").cast(pl.Int32))
    mark_changed(topic.database, [MERGES[kind]], [topic.name])


def _check_mergeable(topic: Topic, kind: str, *ids: int) -> None:
    if len(set(ids)) == 1:
        raise StorylineError(f"Both names stand for one {kind}. Name two.")
    if kind == "event":
        if 0 in ids:
            raise StorylineError("The miscellaneous event cannot be merged.")
        return
    codewords = topic.frame("codewords")
    descriptors = codewords.filter(codewords["codeword_id"].is_in(ids))["descriptor"]
    if descriptors.n_unique() > 1:
        raise StorylineError(
            "Only codewords of one descriptor can be merged, not {} and {}.".format(*descriptors)
        )


def _find(topic: Topic, kind: str, given: str | int) -> int:
    """The id of a name as written, else of the one that matches without case and accents."""
    if kind not in MERGES:
        raise StorylineError(f"Give codeword or event, not {kind!r}.")
    rows = _candidates(topic, kind, str(given))
    by_id = [id_ for id_, _, _ in rows if str(id_) == str(given)]
    exact = [id_ for id_, name, _ in rows if name == given]
    alike = [id_ for id_, _, is_match in rows if is_match and isinstance(given, str)]
    for found in (exact, alike, by_id):
        if len(found) == 1:
            return int(found[0])
    raise unknown(kind, str(given), (name for _, name, _ in rows))


def _candidates(topic: Topic, kind: str, name: str) -> list[tuple[int, str, bool]]:
    return topic.rows("nameable", kind=kind, name=name)
