-- role: query
-- One row per pair of events that most people have in this order, beyond chance (eq. 9).
SELECT
    source_id,
    target_id,
    round(100 * crowd_probability)::INTEGER AS share
FROM event_order
WHERE topic = $topic AND source_id != target_id AND low > 0.5
ORDER BY source_id, target_id;
