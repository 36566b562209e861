-- role: script
-- inputs: picture_ids, staged_photos
-- Stages each edited picture under the id that it is stored under.
UPDATE staged_photos SET photo_id = picture_ids.photo_id
FROM picture_ids
WHERE staged_photos.photo_id = picture_ids.file_hash;
