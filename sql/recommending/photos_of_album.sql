-- role: query
-- The photos of one stored album.
SELECT photo_id FROM album_photos
WHERE topic = $topic AND album_id = $album_id
