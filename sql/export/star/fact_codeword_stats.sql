-- role: query
-- One row per codeword, with what its visits are like.
SELECT
    stats.topic,
    stats.topic || ':' || stats.codeword_id AS codeword_key, -- The codeword.
    stats.label,
    stats.descriptor,
    stats.users,
    stats.visits,
    stats.starts,
    stats.ends,
    stats.busiest_hour,
    stats.busiest_month,
    stats.min_stay_minutes,
    stats.max_stay_minutes,
    stats.stay_users
FROM codeword_stats AS stats
ORDER BY stats.topic, stats.codeword_id;
