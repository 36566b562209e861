-- role: query
-- One row per pair of codewords that follow each other in consecutive photos.
SELECT
    pairs.topic,
    pairs.topic || ':' || pairs.source_id AS source_codeword_key, -- The earlier codeword.
    pairs.topic || ':' || pairs.target_id AS target_codeword_key, -- The later codeword.
    pairs.source,
    pairs.target,
    pairs.count,
    pairs.users
FROM transition_counts AS pairs
ORDER BY pairs.topic, pairs.source_id, pairs.target_id;
