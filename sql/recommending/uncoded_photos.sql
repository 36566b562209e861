-- One row per photo without a codeword. It is a gap if it has nothing that the topic's codewords
-- are made from; otherwise its content is new to them.
SELECT
    photos.photo_id,
    photos.taken_at IS NOT NULL AS has_time,
    NOT (
        photos.photo_id IN (
            SELECT extras.photo_id FROM photo_extras AS extras
            WHERE
                (extras.name = $codeword_column OR list_contains($descriptors::VARCHAR[], extras.name))
                AND trim(extras.value) != ''
        )
        OR ($codeword_column = '' OR len($descriptors::VARCHAR[]) > 0) AND (
            coalesce(photos.title, photos.description, photos.tags[1], photos.image_url) IS NOT NULL
            OR photos.lat IS NOT NULL
            OR photos.photo_id IN (SELECT files.photo_id FROM _internal.photo_files AS files)
        )
    ) AS is_gap
FROM photos
ANTI JOIN _internal.photo_codes AS codes ON photos.photo_id = codes.photo_id
