-- role: query
-- One row per codeword, the busiest first.
-- Descriptors are shown apart, so a label can do without the suffix that tells it from a namesake.
SELECT
    codewords.codeword_id,
    codewords.descriptor,
    replace(codewords.label, ' (' || codewords.descriptor || ')', '') AS label,
    codewords.users,
    codewords.photo_count,
    round(codewords.lat, 5) AS lat,
    round(codewords.lon - 360 * round((codewords.lon - centre.lon) / 360), 5) AS lon,
    stats.visits,
    stats.starts,
    stats.ends,
    stats.busiest_hour,
    stats.busiest_month,
    stats.min_stay_minutes,
    stats.max_stay_minutes,
    row_number() OVER (
        PARTITION BY codewords.descriptor
        ORDER BY codewords.users DESC, codewords.photo_count DESC, codewords.codeword_id ASC
    ) AS prominence
FROM codewords
CROSS JOIN report_meridian AS centre
LEFT JOIN codeword_stats AS stats
    ON codewords.topic = stats.topic AND codewords.codeword_id = stats.codeword_id
WHERE codewords.topic = $topic
ORDER BY prominence, codewords.codeword_id;
