-- role: query
-- inputs: wanted_photos
-- The wanted photos' positions, in their order.
SELECT
    owners.lat,
    owners.lon
FROM topic_photo_owners AS owners
INNER JOIN wanted_photos AS wanted ON owners.photo_id = wanted.photo_id
ORDER BY wanted.row_index;
