-- role: query
-- One row per codeword: a place, a category or a cluster of photos.
SELECT
    codewords.topic || ':' || codewords.codeword_id AS codeword_key, -- Topic and codeword id.
    codewords.topic,
    codewords.codeword_id,
    codewords.descriptor,
    codewords.label,
    codewords.users,
    codewords.photo_count,
    codewords.lat,
    codewords.lon,
    codewords.descriptor = topics.main_descriptor
        AS is_main -- Whether it is of the main descriptor.
FROM codewords
INNER JOIN topics ON codewords.topic = topics.topic
ORDER BY codewords.topic, codewords.codeword_id;
