-- role: query
-- One row per photo.
SELECT
    photos.photo_id,
    photos.user_id,
    photos.taken_at,
    photos.time_status,
    photos.uploaded_at,
    photos.title,
    photos.description,
    array_to_string(photos.tags, ', ') AS tags, -- The tags, separated by commas.
    photos.lat,
    photos.lon,
    photos.license,
    photos.privacy,
    photos.image_url
FROM photos
ORDER BY photos.photo_id;
