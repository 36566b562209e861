-- role: query
-- One row per move of the main descriptor and time point. A graph holds until the next begins.
SELECT
    edges.topic || ':' || edges.source_id AS source,
    edges.topic || ':' || edges.target_id AS target,
    edges.move_probability AS weight,
    edges.move_probability,
    edges.low,
    edges.high,
    edges.users,
    edges.all_day_users,
    edges.source_users,
    edges.basis,
    edges.minute,
    least(edges.minute + (builds.settings ->> 'time_step')::INTEGER, 1440) - 1 AS last_minute
FROM storyline_edges AS edges
INNER JOIN topics ON edges.topic = topics.topic AND edges.source_descriptor = topics.main_descriptor
INNER JOIN builds ON edges.topic = builds.topic
WHERE
    edges.lag = 1
    AND edges.source_id != edges.target_id
    AND edges.source_descriptor = edges.target_descriptor
ORDER BY edges.topic, edges.source_id, edges.target_id, edges.minute;
