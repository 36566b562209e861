"""The public counts. The fit runs the same two queries on its sample, hence this detour."""

from storyline.pipeline.topic import Topic


def count_event_pairs(topic: Topic) -> None:
    with topic.database.registered(event_sequences=topic.frame("decoded_sequences")):
        topic.append_query("local_event_pairs", "count_transitions")
        topic.append_query("global_event_pairs", "count_precedences")
