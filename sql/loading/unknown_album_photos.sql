-- role: query
-- inputs: staged_albums, staged_photos
-- The ids in albums' own lists that no record describes.
SELECT photo_id FROM staged_albums
WHERE position IS NOT NULL
EXCEPT
SELECT photo_id FROM staged_photos
EXCEPT
SELECT photo_id FROM photos
ORDER BY photo_id;
