-- role: query
-- Topics whose results were learned from photos that have been erased since.
SELECT builds.topic
FROM builds
SEMI JOIN _internal.pending_changes AS changes
    ON builds.topic = changes.topic AND changes.table_name = 'erasure'
ORDER BY builds.topic;
