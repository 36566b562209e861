-- role: query
-- One row per pair of events that was seen in that order or the other (eq. 9, one vote a person).
SELECT
    source_id,
    target_id,
    round(100 * crowd_probability)::INTEGER AS per_cent
FROM event_order
WHERE topic = $topic AND source_id != target_id
ORDER BY source_id, target_id;
