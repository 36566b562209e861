"""Users' own names for codewords and events."""

from storyline.errors import StorylineError, unknown
from storyline.pipeline.topic import Topic


def rename(topic: Topic, kind: str, old: str | int, new: str) -> None:
    if kind not in ("codeword", "event"):
        raise StorylineError(f"Only a codeword or an event can be renamed, not {kind!r}.")
    by_name = {name: id_ for id_, name in topic.rows("nameable", kind=kind)}
    by_id = {str(id_): id_ for id_ in by_name.values()}
    found = (by_id if isinstance(old, int) else by_id | by_name).get(str(old))
    if found is None:
        raise unknown(kind, str(old), by_name)
    new = new.strip()
    if by_name.get(new, found) != found:
        raise StorylineError(f"Another {kind} is called {new!r}. Choose another name.")
    with topic.database.transaction():
        topic.rows("store_name", kind=kind, id=found, name=new)
