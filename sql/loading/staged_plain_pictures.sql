-- role: query
-- inputs: staged_photos, staged_plain
-- One row per staged plain picture, with the columns of stored_pictures.sql.
SELECT
    staged_photos.photo_id,
    staged_plain.file_hash,
    staged_plain.scan_hash,
    staged_photos.path,
    staged_photos.member,
    staged_photos.taken_at
FROM staged_plain
INNER JOIN staged_photos ON staged_plain.file = staged_photos.file
ORDER BY staged_plain.file;
