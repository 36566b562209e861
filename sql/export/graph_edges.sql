-- role: query
-- One row per edge of the all-day graph.
SELECT
    topic || ':' || source_id AS source,
    topic || ':' || target_id AS target,
    move_probability AS weight,
    move_probability,
    users
FROM storyline_summary
ORDER BY topic, source_id, target_id;
