-- role: query
-- inputs: wanted_photos
-- One descriptor's reduced vectors for the wanted photos, in their order.
SELECT reduced.vector
FROM wanted_photos AS wanted
INNER JOIN _internal.reduced_vectors AS reduced ON wanted.photo_id = reduced.photo_id
WHERE reduced.topic = $topic AND reduced.descriptor = $descriptor
ORDER BY wanted.row_index;
