"""What users know better: their own names for codewords and events, and which of them are one."""

import polars as pl

from storyline.database.topics import MERGES, mark_changed
from storyline.errors import StorylineError, unknown
from storyline.pipeline.topic import Topic


def rename(topic: Topic, kind: str, old: str | int, new: str) -> None:
    found, new = _find(topic, kind, old), new.strip()
    if any(is_match and id_ != found for id_, _, is_match in _candidates(topic, kind, new)):
        raise StorylineError(
            f"Another {kind} is called {new!r}. Choose another name, or `storyline merge` the two."
        )
    with topic.database.transaction():
        topic.rows("store_name", kind=kind, id=found, name=new)


def merge(topic: Topic, kind: str, kept: str | int, other: str | int | None) -> None:
    """Count `other` as `kept` from the next build on. Without it, undo the merges into `kept`."""
    into_id = _find(topic, kind, kept)
    merges = dict(topic.frame(MERGES[kind]).rows())
    if other is None:
        if into_id not in merges.values():
            raise StorylineError(f"Nothing has been merged into {kept!r}.")
        merges = {each: into for each, into in merges.items() if into != into_id}
    else:
        id_ = _find(topic, kind, other)
        _check_mergeable(topic, kind, into_id, id_)
        merges = {each: into_id if into == id_ else into for each, into in merges.items()}
        merges[id_] = into_id
        # It may have been merged into one that a refit has retired.
        merges.pop(into_id, None)
    rows = pl.DataFrame([*merges.items()], {"id": pl.Int32, "into_id": pl.Int32}, orient="row")
    topic.replace(MERGES[kind], rows)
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
