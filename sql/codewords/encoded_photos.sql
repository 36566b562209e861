-- role: query
-- One row per photo and descriptor that the model has been applied to, with or without a result.
SELECT
    photo_id,
    descriptor
FROM _internal.photo_codes
WHERE topic = $topic AND rank = 1
UNION ALL
SELECT
    photo_id,
    descriptor
FROM _internal.codeless_photos
WHERE topic = $topic;
