-- role: script
-- inputs: fresh_records
-- One row per new photo and kept column.
INSERT INTO photo_extras
WITH offered AS (
    SELECT
        photo_id,
        unnest($extra_names::VARCHAR[]) AS name,
        unnest(extras) AS value
    FROM fresh_records
    WHERE extras IS NOT NULL
)

SELECT * FROM offered
WHERE value IS NOT NULL;
