-- role: query
-- inputs: wanted_photos
-- The wanted photos' places in space, in kilometres: no seam at the date line or the poles.
SELECT
    6371 * cos(radians(owners.lat)) * cos(radians(owners.lon)) AS x,
    6371 * cos(radians(owners.lat)) * sin(radians(owners.lon)) AS y,
    6371 * sin(radians(owners.lat)) AS z
FROM wanted_photos AS wanted
INNER JOIN topic_photo_owners AS owners ON wanted.photo_id = owners.photo_id
ORDER BY wanted.row_index;
