-- role: query
SELECT table_name FROM _internal.pending_changes
WHERE topic = $topic;
