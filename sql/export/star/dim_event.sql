-- role: query
-- One row per prototypical event of a topic's albums.
SELECT
    events.topic || ':' || events.event_id AS event_key, -- Topic and event id.
    events.topic,
    events.event_id,
    events.name,
    events.is_misc,
    events.usual_position,
    captions.caption, -- Its most typical caption.
    events.users,
    events.album_count,
    events.photo_count,
    events.has_order
FROM events
LEFT JOIN event_captions AS captions
    ON events.topic = captions.topic AND events.event_id = captions.event_id
QUALIFY row_number() OVER (PARTITION BY events.topic, events.event_id ORDER BY captions.rank) = 1
ORDER BY events.topic, events.event_id;
