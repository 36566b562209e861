-- role: query
-- One row per photo of $photo_ids, which are by importance, with its credit.
-- Pictures stop when they have used up $picture_bytes.
WITH wanted AS (
    SELECT
        unnest($photo_ids::VARCHAR[]) AS photo_id,
        generate_subscripts($photo_ids::VARCHAR[], 1) AS place
)

SELECT
    photos.photo_id,
    left(photos.user_id, 60) AS photographer,
    coalesce(left(photos.license, 60), 'licence unknown') AS license,
    CASE
        WHEN
            sum(octet_length(thumbnails.jpeg) * 4 / 3) OVER (ORDER BY wanted.place)
            <= $picture_bytes
            THEN 'data:image/jpeg;base64,' || to_base64(thumbnails.jpeg)
    END AS picture
FROM wanted
INNER JOIN photos ON wanted.photo_id = photos.photo_id
LEFT JOIN thumbnails ON wanted.photo_id = thumbnails.photo_id
ORDER BY wanted.place;
