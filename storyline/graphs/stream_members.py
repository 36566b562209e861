"""Cuts each user's photos into streams. A user whose photos are as they were keeps theirs."""

from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    [(last,)] = topic.rows("last_stream") or [(0,)]
    if last:
        topic.rows("drop_changed_streams")
    topic.append_query("stream_members", "new_stream_members", last=last)
    if last:
        topic.rows("renumber_streams")
