"""Tables whose rows each follow from one person's photos. A build computes only what is new.

`stream_people` gives a user a new and higher number whenever their photos or codewords change.
"""

from storyline.pipeline.topic import Topic


def extend(topic: Topic, table: str) -> bool:
    """Drop the rows of retired numbers, and add those of the query `new_<table>`.

    Returns whether the table had rows before.
    """
    rows = f"FROM {topic.database.tables[table].path} WHERE topic = $topic"
    last, had_rows = -1, topic.has_rows(table)
    if had_rows:
        [(last,)] = topic.database.execute(f"SELECT max(person) {rows}", topic=topic.name)
        present = "SELECT person FROM _internal.stream_people WHERE topic = $topic"
        topic.database.execute(f"DELETE {rows} AND person NOT IN ({present})", topic=topic.name)
    topic.append_query(table, f"new_{table}", after=last)
    return had_rows
