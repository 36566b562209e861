-- role: query
-- One row per place: a codeword with a position, of the main descriptor if that has any.
SELECT
    'place' AS kind,
    codewords.topic,
    codewords.label,
    codewords.users,
    codewords.photo_count,
    stats.visits,
    stats.starts,
    stats.ends,
    stats.busiest_hour,
    stats.busiest_month,
    codewords.descriptor,
    codewords.codeword_id,
    codewords.lat,
    codewords.lon
FROM codewords
INNER JOIN topics ON codewords.topic = topics.topic
LEFT JOIN codeword_stats AS stats
    ON codewords.topic = stats.topic AND codewords.codeword_id = stats.codeword_id
WHERE codewords.lat IS NOT NULL AND codewords.lon IS NOT NULL
QUALIFY
    rank() OVER (
        PARTITION BY codewords.topic
        ORDER BY codewords.descriptor != topics.main_descriptor, codewords.descriptor
    ) = 1
ORDER BY codewords.topic, codewords.users, codewords.codeword_id;
