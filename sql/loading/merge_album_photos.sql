-- role: script
-- inputs: contested_records, photo_changes, staged_albums
-- Adds photos to albums: an album may arrive in parts. Ids that are not loaded are passed over.
CREATE OR REPLACE TEMP TABLE merged_album_photos AS
WITH offered AS (
    SELECT
        album_id,
        photo_id,
        file
    FROM contested_records
    UNION ALL BY NAME
    SELECT * EXCLUDE (title) FROM staged_albums
    WHERE photo_id IN (SELECT photos.photo_id FROM photos)
),

chosen AS (
    SELECT
        album_id,
        photo_id,
        arg_max(position, (file, -position)) AS position
    FROM offered
    WHERE album_id IS NOT NULL
    GROUP BY album_id, photo_id
)

SELECT chosen.* FROM chosen
LEFT JOIN _internal.source_album_photos AS held
    ON chosen.album_id = held.album_id AND chosen.photo_id = held.photo_id
WHERE held.photo_id IS NULL OR chosen.position <> coalesce(held.position, 0);

DELETE FROM _internal.source_album_photos AS held USING merged_album_photos AS merged
WHERE held.album_id = merged.album_id AND held.photo_id = merged.photo_id;

INSERT INTO _internal.source_album_photos BY NAME FROM merged_album_photos;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'source_album_photos' AS table_name
FROM merged_album_photos;

DROP TABLE merged_album_photos;
