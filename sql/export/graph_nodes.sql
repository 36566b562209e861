-- role: query
-- One row per codeword, as a node of a graph file.
SELECT
    topic || ':' || codeword_id AS id,
    label,
    topic,
    descriptor,
    users,
    photo_count,
    lat AS latitude,
    lon AS longitude
FROM codewords
ORDER BY topic, codeword_id;
