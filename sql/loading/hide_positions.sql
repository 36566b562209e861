-- role: script
-- inputs: photo_changes
-- Takes the position from the stored public photos that hide it, and returns their number.
CREATE OR REPLACE TEMP TABLE turned_private AS
SELECT photos.photo_id FROM photos
SEMI JOIN _internal.private_photos AS known ON photos.photo_id = known.photo_id
WHERE photos.lat IS NOT NULL AND coalesce(photos.privacy, 'public') = 'public';

UPDATE photos SET lat = NULL, lon = NULL
WHERE photo_id IN (FROM turned_private);

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'photos' AS table_name
FROM turned_private;
