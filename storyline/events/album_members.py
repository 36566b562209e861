"""Groups a topic's photos into albums and units. Only changed albums are made again."""

from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    topic.rows("drop_outdated_albums")
    topic.append_query("album_members", "new_album_members")
