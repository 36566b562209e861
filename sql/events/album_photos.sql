-- role: view
CREATE OR REPLACE VIEW album_photos AS
SELECT
    members.topic,
    members.album_id,
    members.position,
    members.photo_id,
    members.unit,
    members.is_ordered
FROM _internal.album_members AS members;

COMMENT ON VIEW album_photos IS 'The photos of each album, in the order of their times.';
COMMENT ON COLUMN album_photos.topic IS 'The topic.';
COMMENT ON COLUMN album_photos.album_id IS 'The album.';
COMMENT ON COLUMN album_photos.position IS
'From 1. Photos without a time come last, and ties go by photo_id.';
COMMENT ON COLUMN album_photos.photo_id IS 'The photo.';
COMMENT ON COLUMN album_photos.unit IS
'From 1. Near-simultaneous photos share a unit, and so an event.';
COMMENT ON COLUMN album_photos.is_ordered IS
'False if its time is missing, or was stamped on a batch of photos.';
