-- role: query
-- One row per photo and descriptor that the model has been applied to, with or without a result.
SELECT hash(photo_id, descriptor) AS encoded FROM _internal.photo_codes
WHERE topic = $topic AND rank = 1
UNION ALL
SELECT hash(photo_id, descriptor) AS encoded FROM _internal.codeless_photos
WHERE topic = $topic;
