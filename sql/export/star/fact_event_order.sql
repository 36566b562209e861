-- role: query
-- One row per pair of events of which the second comes anywhere after the first.
SELECT
    pairs.topic,
    pairs.topic || ':' || pairs.source_id AS source_event_key, -- The earlier event.
    pairs.topic || ':' || pairs.target_id AS target_event_key, -- The later event.
    pairs.source,
    pairs.target,
    pairs.count,
    pairs.probability,
    pairs.crowd_probability,
    pairs.users,
    pairs.low,
    pairs.high
FROM event_order AS pairs
ORDER BY pairs.topic, pairs.source_id, pairs.target_id;
