-- role: query
-- One row per edge of the storyline graph of the whole day.
SELECT
    edges.topic,
    edges.topic || ':' || edges.source_id AS source_codeword_key, -- The earlier codeword.
    edges.topic || ':' || edges.target_id AS target_codeword_key, -- The later codeword.
    edges.source,
    edges.target,
    edges.move_probability,
    edges.users,
    edges.low,
    edges.high,
    edges.source_users,
    edges.other_probability,
    sources.descriptor,
    sources.descriptor = topics.main_descriptor AS is_main, -- Whether that is the main descriptor.
    sources.lat AS source_lat,
    sources.lon AS source_lon,
    targets.lat AS target_lat,
    targets.lon AS target_lon
FROM storyline_summary AS edges
INNER JOIN topics ON edges.topic = topics.topic
INNER JOIN codewords AS sources
    ON edges.topic = sources.topic AND edges.source_id = sources.codeword_id
INNER JOIN codewords AS targets
    ON edges.topic = targets.topic AND edges.target_id = targets.codeword_id
ORDER BY edges.topic, edges.source_id, edges.target_id;
