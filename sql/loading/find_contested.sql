-- role: script
-- inputs: contested_photos, staged_photos
-- Lists the photos that need a merge, and returns their number.
INSERT INTO contested_photos
WITH counted AS (
    SELECT
        photo_id,
        count(*) AS records
    FROM staged_photos
    GROUP BY photo_id
)

SELECT
    counted.photo_id,
    photos.photo_id IS NOT NULL AS is_stored
FROM counted
LEFT JOIN photos ON counted.photo_id = photos.photo_id
WHERE counted.records > 1 OR photos.photo_id IS NOT NULL;
