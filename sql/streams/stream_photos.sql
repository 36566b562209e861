-- role: view
CREATE OR REPLACE VIEW stream_photos AS
SELECT
    topic,
    stream_id,
    position,
    photo_id,
    user_id,
    taken_at
FROM _internal.stream_members;

COMMENT ON VIEW stream_photos IS 'The photos of each stream, in order.';
COMMENT ON COLUMN stream_photos.topic IS 'The topic.';
COMMENT ON COLUMN stream_photos.stream_id IS 'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN stream_photos.position IS 'From 1, by time and then by photo id.';
COMMENT ON COLUMN stream_photos.photo_id IS 'The photo.';
COMMENT ON COLUMN stream_photos.user_id IS 'The photographer.';
COMMENT ON COLUMN stream_photos.taken_at IS 'When it was taken.';
