-- role: query
-- One row per edge of the all-day graph of the main descriptor.
SELECT
    edges.topic || ':' || edges.source_id AS source,
    edges.topic || ':' || edges.target_id AS target,
    edges.move_probability AS weight,
    edges.move_probability,
    edges.low,
    edges.high,
    edges.users,
    edges.source_users
FROM storyline_summary AS edges
INNER JOIN topics ON edges.topic = topics.topic AND edges.source_descriptor = topics.main_descriptor
ORDER BY edges.topic, edges.source_id, edges.target_id;
