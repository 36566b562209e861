-- role: view
CREATE OR REPLACE VIEW photo_events AS
SELECT
    labels.topic,
    labels.album_id,
    labels.position,
    labels.photo_id,
    labels.event_id,
    named.name AS event,
    labels.segment,
    labels.score
FROM _internal.album_labels AS labels
INNER JOIN events AS named ON labels.topic = named.topic AND labels.event_id = named.event_id;

COMMENT ON VIEW photo_events IS 'The event of each photo in each album.';
COMMENT ON COLUMN photo_events.topic IS 'The topic.';
COMMENT ON COLUMN photo_events.album_id IS 'The album.';
COMMENT ON COLUMN photo_events.position IS 'The photo''s position in the album, from 1.';
COMMENT ON COLUMN photo_events.photo_id IS 'The photo.';
COMMENT ON COLUMN photo_events.event_id IS 'Its event.';
COMMENT ON COLUMN photo_events.event IS 'The event''s name.';
COMMENT ON COLUMN photo_events.segment IS
'From 1. Consecutive photos of one event share a segment.';
COMMENT ON COLUMN photo_events.score IS
'How well the photo''s own caption and picture fit the event (eq. 3); 0 is not at all.';
