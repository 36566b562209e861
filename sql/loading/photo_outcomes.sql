-- role: query
-- inputs: contested_photos, contested_records, fresh_records, photo_changes
-- One row: what has become of a load's photos. A photo that was not stored before is added,
-- whatever else changed for it.
WITH changed AS (
    SELECT DISTINCT photo_changes.photo_id FROM photo_changes
    ANTI JOIN fresh_records ON photo_changes.photo_id = fresh_records.photo_id
    ANTI JOIN contested_photos
        ON photo_changes.photo_id = contested_photos.photo_id AND NOT contested_photos.is_stored
),

counts AS (
    SELECT
        count(*) AS contested,
        count(*) FILTER (NOT is_stored) AS merged_new,
        count(*) FILTER (is_stored AND photo_id NOT IN (FROM changed)) AS unchanged
    FROM contested_photos
)

SELECT
    (SELECT count(*) FROM fresh_records) + merged_new AS added,
    (SELECT count(*) FROM changed) AS updated,
    unchanged,
    (SELECT count(*) FROM contested_records) - contested AS repeated
FROM counts;
