-- role: script
INSERT INTO _internal.pending_changes
SELECT
    topics.topic,
    changed.table_name
FROM unnest($topics::VARCHAR[]) AS topics (topic)
CROSS JOIN unnest($tables::VARCHAR[]) AS changed (table_name)
EXCEPT
SELECT
    topic,
    table_name
FROM _internal.pending_changes;
