-- role: script
INSERT INTO _internal.pending_changes
SELECT
    topics.topic,
    changed.table_name,
    $first_load::INTEGER AS first_load
FROM unnest($topics::VARCHAR[]) AS topics (topic)
CROSS JOIN unnest($tables::VARCHAR[]) AS changed (table_name)
EXCEPT
FROM _internal.pending_changes;
