-- role: query
-- inputs: contested_photos, staged_photos
-- One row: how many contested ids have records that differ in both owner and time, and one of them.
-- An alias beside an NSID may be the same owner.
WITH records AS (
    SELECT
        photo_id,
        user_id,
        taken_at
    FROM staged_photos
    UNION ALL
    SELECT
        photo_id,
        user_id,
        taken_at
    FROM photos
),

clashing AS (
    SELECT records.photo_id
    FROM records
    SEMI JOIN contested_photos ON records.photo_id = contested_photos.photo_id
    GROUP BY records.photo_id
    HAVING
        min(hash(records.user_id)) <> max(hash(records.user_id))
        AND min(records.taken_at) <> max(records.taken_at)
        AND bool_and('@N' IN records.user_id) = bool_or('@N' IN records.user_id)
)

SELECT
    count(*) AS id_count,
    min(photo_id) AS example
FROM clashing;
