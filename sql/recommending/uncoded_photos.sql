-- role: query
-- One row per photo without a codeword. It is a gap if it has nothing that the topic's codewords
-- are made from; otherwise its content is new to them.
WITH with_content AS (
    SELECT photo_id FROM photo_extras
    WHERE
        (name = $codeword_column OR list_contains($descriptors::VARCHAR[], name))
        AND trim(value) != ''
    UNION ALL
    SELECT photos.photo_id FROM photos
    LEFT JOIN _internal.photo_files AS files ON photos.photo_id = files.photo_id
    WHERE
        ($codeword_column = '' OR len($descriptors::VARCHAR[]) > 0)
        AND (
            coalesce(photos.title, photos.description, photos.image_url, files.path) IS NOT NULL
            OR photos.tags IS NOT NULL
            OR photos.lat IS NOT NULL
        )
)

SELECT
    photos.photo_id,
    photos.taken_at IS NOT NULL AS has_time,
    photos.photo_id NOT IN (SELECT with_content.photo_id FROM with_content) AS is_gap
FROM photos
ANTI JOIN _internal.photo_codes AS codes ON photos.photo_id = codes.photo_id
