"""Each person's use of each codeword, which the codewords' profiles add up."""

from storyline.pipeline.topic import Topic


def fill(topic: Topic) -> None:
    topic.rows("drop_revisited_users")
    topic.append_query("codeword_users", "new_codeword_users")
