-- role: script
-- inputs: contested_records, disputed_photos, photo_changes
-- One row per disputed photo, field by field. A value beats a gap; then the more recently updated
-- record wins, the more detailed one, and the later one. The stored row counts as the earliest.
-- It takes one of $parts shares at a time, since aggregates of text do not spill to disk.
CREATE OR REPLACE TEMP TABLE merged_photos AS
WITH disputed AS MATERIALIZED (
    SELECT photo_id FROM disputed_photos
    WHERE hash(photo_id) % $parts = $part
),

records AS (
    SELECT * FROM contested_records
    WHERE photo_id IN (FROM disputed)
    UNION ALL BY NAME
    SELECT
        *,
        -1 AS file,
        $full_detail - is_brief::INTEGER AS detail
    FROM photos
    WHERE photo_id IN (FROM disputed)
),

-- A record that does not say when it was updated is as recent as any. A time that one record shows
-- to be false is not made true by another that lacks the flag or the upload time.
compared AS (
    SELECT
        *,
        coalesce(updated_at, max(updated_at) OVER photo) AS recency,
        coalesce(taken_at = max(try_cast(taken_raw AS TIMESTAMP)) FILTER (
            time_status IN ('unknown', 'after_upload')
        ) OVER photo AND updated_at IS NULL, FALSE) AS is_refuted
    FROM records
    WINDOW photo AS (PARTITION BY photo_id)
),

ranked AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY photo_id ORDER BY recency, detail, file, tiebreak
        ) AS precedence,
        CASE
            WHEN time_status = 'missing' THEN 0
            WHEN time_status = 'invalid' OR is_refuted THEN 1
            ELSE 2
        END AS time_worth
    FROM compared
)

SELECT
    photo_id,
    arg_max(user_id, ('@N' IN user_id, precedence)) AS user_id,
    arg_max_null(taken_at, (time_worth, precedence)) AS taken_at,
    arg_max(time_status, (time_worth, precedence)) AS time_status,
    arg_max(uploaded_at, precedence) AS uploaded_at,
    arg_max(title, precedence) AS title,
    arg_max(description, precedence) AS description,
    arg_max(tags, precedence) AS tags,
    arg_max(lat, precedence) AS lat,
    arg_max(lon, precedence) AS lon,
    arg_max(license, precedence) AS license,
    coalesce(min(nullif(privacy, 'public')), min(privacy)) AS privacy,
    arg_max(image_url, precedence) AS image_url,
    arg_max(machine_tags, precedence) AS machine_tags,
    arg_max_null(taken_raw, (time_worth, precedence)) AS taken_raw,
    arg_max_null(is_time_suspect, (time_worth, precedence)) AS is_time_suspect,
    arg_max_null(utc_offset, (time_worth, precedence)) AS utc_offset,
    max(updated_at) AS updated_at,
    bool_and(is_brief) AS is_brief
FROM ranked
GROUP BY photo_id;

DELETE FROM merged_photos USING photos
WHERE merged_photos.photo_id = photos.photo_id AND hash(merged_photos) = hash(photos);

DELETE FROM photos
WHERE photo_id IN (SELECT merged_photos.photo_id FROM merged_photos);

INSERT INTO photos BY NAME FROM merged_photos;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'photos' AS table_name
FROM merged_photos;

DROP TABLE merged_photos;
