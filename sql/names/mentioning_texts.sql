-- role: query
-- inputs: wanted_photos
-- The wanted photos' own words.
SELECT
    photos.photo_id,
    left(photos.title, 600) AS title,
    left(photos.description, 600) AS description,
    array_to_string(photos.tags[:75], chr(10)) AS tags
FROM photos
SEMI JOIN wanted_photos ON photos.photo_id = wanted_photos.photo_id;
