-- role: query
-- idle without: photo_codes, codeless_photos
-- One row per photo and descriptor that the model has been applied to, with or without a result.
WITH encoded AS (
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
    WHERE topic = $topic
)

FROM encoded
WHERE $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen);
