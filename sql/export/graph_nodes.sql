-- role: query
-- One row per codeword of the main descriptor, as a node of a graph file.
SELECT
    codewords.topic || ':' || codewords.codeword_id AS id,
    codewords.label,
    codewords.topic,
    codewords.descriptor,
    codewords.users,
    codewords.photo_count,
    codewords.lat AS latitude,
    codewords.lon AS longitude
FROM codewords
INNER JOIN topics
    ON codewords.topic = topics.topic AND codewords.descriptor = topics.main_descriptor
ORDER BY codewords.topic, codewords.codeword_id;
