-- role: query
-- One row per move of the whole day, those of most people first. Shares are in per cent.
SELECT
    source_id,
    target_id,
    users,
    source_users,
    round(100 * move_probability)::INTEGER AS share,
    round(100 * low)::INTEGER AS low,
    round(100 * high)::INTEGER AS high,
    round(100 * other_probability)::INTEGER AS other,
    row_number() OVER (
        PARTITION BY source_id ORDER BY round(move_probability, 9) DESC, target_id ASC
    ) AS rank
FROM storyline_summary
WHERE topic = $topic
ORDER BY users DESC, source_users DESC, source_id ASC, target_id ASC;
