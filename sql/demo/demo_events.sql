-- role: query
SELECT
    events.name AS event,
    events.photo_count AS photos,
    event_captions.caption AS typical_caption
FROM events
LEFT JOIN event_captions ON events.event_id = event_captions.event_id AND event_captions.rank = 1
WHERE events.has_order
ORDER BY events.usual_position, events.event_id;
