"""Numbers the users who have streams, and so finds those who have changed."""

from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    topic.rows("renew_people")
