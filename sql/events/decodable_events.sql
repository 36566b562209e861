-- role: query
-- One row per fitted event: the event that its photos are stored as, and whether that has an order.
SELECT
    merged.event_id,
    ordered.event_id IS NOT NULL AS has_order
FROM _internal.merged_events AS merged
LEFT JOIN _internal.ordered_events AS ordered
    ON merged.topic = ordered.topic AND merged.event_id = ordered.event_id
WHERE merged.topic = $topic
ORDER BY merged.fitted_id;
