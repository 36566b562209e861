-- role: query
-- One row per edge of the storyline graph of a time of day.
SELECT
    edges.topic,
    edges.minute AS time_key,
    edges.lag,
    edges.topic || ':' || edges.source_id AS source_codeword_key, -- The earlier codeword.
    edges.topic || ':' || edges.target_id AS target_codeword_key, -- The later codeword.
    edges.source,
    edges.target,
    edges.source_descriptor,
    edges.target_descriptor,
    edges.coefficient,
    edges.probability,
    edges.move_probability,
    edges.users,
    edges.all_day_users,
    edges.low,
    edges.high,
    edges.source_users,
    edges.other_probability,
    edges.basis
FROM storyline_edges AS edges
ORDER BY edges.topic, edges.minute, edges.lag, edges.source_id, edges.target_id;
