-- Parts the staged records into those that need a merge and those that do not.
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

CREATE OR REPLACE TEMP VIEW fresh_records AS
SELECT staged_photos.* FROM staged_photos
ANTI JOIN contested_photos ON staged_photos.photo_id = contested_photos.photo_id;

-- Within one file, a hash of the content settles a tie: the order of the rows does not matter.
CREATE OR REPLACE TEMP VIEW contested_records AS
SELECT
    staged_photos.*,
    hash(
        staged_photos.user_id, staged_photos.taken_at, staged_photos.taken_raw,
        staged_photos.uploaded_at, staged_photos.title, staged_photos.description,
        staged_photos.tags, staged_photos.lat, staged_photos.lon, staged_photos.license,
        staged_photos.image_url, staged_photos.extras
    ) AS tiebreak
FROM staged_photos
SEMI JOIN contested_photos ON staged_photos.photo_id = contested_photos.photo_id;

SELECT count(*) FROM contested_photos;
