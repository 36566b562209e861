-- role: query
-- inputs: staged_photos
-- One row: how many staged albums have photos of several owners, and one of them.
WITH shared AS (
    SELECT album_id FROM staged_photos
    WHERE album_id IS NOT NULL AND user_id IS NOT NULL
    GROUP BY album_id
    HAVING min(hash(user_id)) <> max(hash(user_id))
)

SELECT
    count(*) AS album_count,
    min(album_id) AS example
FROM shared;
