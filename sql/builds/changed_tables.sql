-- role: query
SELECT
    table_name,
    first_load
FROM _internal.pending_changes
WHERE topic = $topic;
