-- role: query
-- One row per edge of the storyline graph of the whole day.
SELECT
    edges.topic,
    edges.topic || ':' || edges.source_id AS source_codeword_key, -- The earlier codeword.
    edges.topic || ':' || edges.target_id AS target_codeword_key, -- The later codeword.
    edges.source,
    edges.target,
    edges.move_probability,
    edges.users
FROM storyline_summary AS edges
ORDER BY edges.topic, edges.source_id, edges.target_id;
