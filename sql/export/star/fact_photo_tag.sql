-- role: query
-- One row per tag of a photo.
SELECT
    photos.photo_id,
    unnest(photos.tags) AS tag -- The tag.
FROM photos
ORDER BY photos.photo_id, tag;
