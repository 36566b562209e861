-- role: query
-- One row per edge of the all-day graph between two of `map_places`, the busiest last.
SELECT
    'flow' AS kind,
    edges.topic,
    edges.source || ' → ' || edges.target AS label,
    edges.users,
    edges.source,
    edges.target,
    edges.move_probability,
    edges.low,
    edges.high,
    edges.source_users,
    sources.lat AS source_lat,
    sources.lon AS source_lon,
    targets.lat AS target_lat,
    targets.lon AS target_lon
FROM storyline_summary AS edges
INNER JOIN map_places AS sources
    ON edges.topic = sources.topic AND edges.source_id = sources.codeword_id
INNER JOIN map_places AS targets
    ON edges.topic = targets.topic AND edges.target_id = targets.codeword_id
ORDER BY edges.topic, edges.users, edges.source_id, edges.target_id;
