-- role: view
-- One row per timed photo of a person whose clock has changed its offset from UTC, as when daylight
-- saving ends. Order photos, and measure the pauses between them, by coalesce(moment, taken_at).
-- A photo without an offset takes that of the person's last photo with one, or else of their next.
CREATE OR REPLACE VIEW _internal.photo_moments AS
WITH shifting AS (
    SELECT user_id FROM photos
    WHERE utc_offset IS NOT NULL
    GROUP BY user_id
    HAVING min(utc_offset) <> max(utc_offset)
),

offsets AS (
    SELECT
        photos.photo_id,
        photos.user_id,
        photos.taken_at,
        try_cast(photos.utc_offset[:3] AS INTEGER) * 60
        + try_cast(photos.utc_offset[:1] || photos.utc_offset[5:] AS INTEGER) AS offset_minutes
    FROM photos
    SEMI JOIN shifting ON photos.user_id = shifting.user_id
    WHERE photos.taken_at IS NOT NULL
)

SELECT
    photo_id,
    taken_at - to_minutes(coalesce(
        last_value(offset_minutes IGNORE NULLS) OVER (
            PARTITION BY user_id ORDER BY taken_at, offset_minutes, photo_id
        ),
        last_value(offset_minutes IGNORE NULLS) OVER (
            PARTITION BY user_id ORDER BY taken_at DESC, offset_minutes ASC, photo_id ASC
        ),
        0
    )) AS moment
FROM offsets;
