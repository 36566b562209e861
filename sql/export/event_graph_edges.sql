-- role: query
-- One row per pair of different events of which the second directly follows the first (eq. 8).
SELECT
    topic || ':' || source_id AS source,
    topic || ':' || target_id AS target,
    probability AS weight,
    count,
    users
FROM event_transitions
WHERE source_id != target_id
ORDER BY topic, source_id, target_id;
