-- role: script
-- inputs: contested_records, photo_changes, staged_pictures
-- One picture file per photo. Of several copies, the one with the shortest path is taken.
CREATE OR REPLACE TEMP TABLE merged_files AS
WITH offered AS (
    SELECT
        photo_id,
        path,
        member
    FROM contested_records
    UNION ALL
    SELECT * EXCLUDE (file) FROM staged_pictures
    WHERE photo_id IN (SELECT photos.photo_id FROM photos)
),

chosen AS (
    SELECT
        photo_id,
        path,
        member
    FROM offered
    WHERE path IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY photo_id ORDER BY length(path), path, member) = 1
)

SELECT chosen.* FROM chosen
ANTI JOIN _internal.photo_files AS held
    ON
        chosen.photo_id = held.photo_id
        AND chosen.path = held.path
        AND chosen.member IS NOT DISTINCT FROM held.member;

DELETE FROM _internal.photo_files
WHERE photo_id IN (SELECT merged_files.photo_id FROM merged_files);

INSERT INTO _internal.photo_files BY NAME FROM merged_files;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'photo_files' AS table_name
FROM merged_files;

DROP TABLE merged_files;
