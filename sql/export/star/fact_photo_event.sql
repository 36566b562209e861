-- role: query
-- One row per photo of an album, with its event.
SELECT
    labels.topic,
    labels.topic || ':' || labels.album_id AS album_key, -- The album.
    labels.position,
    labels.photo_id,
    labels.topic || ':' || labels.event_id AS event_key, -- Its event.
    labels.segment
FROM photo_events AS labels
ORDER BY labels.topic, labels.album_id, labels.position;
