-- role: script
-- inputs: contested_photos, contested_records, disputed_photos
-- Lists the contested photos with a record that is not as it is stored, and returns their number.
-- Most of a repeated load is as it is stored, and needs no merge.
INSERT INTO disputed_photos
WITH offered AS (
    SELECT
        * EXCLUDE (
            file, place, detail, problem, is_match, is_excluded, hides_position, topic, album_id,
            path, member, extras, tiebreak
        )
    FROM contested_records
),

stored AS (
    SELECT
        photos.photo_id,
        hash(photos) AS digest
    FROM photos
    SEMI JOIN contested_photos ON photos.photo_id = contested_photos.photo_id
)

SELECT DISTINCT offered.photo_id FROM offered
ANTI JOIN stored ON offered.photo_id = stored.photo_id AND hash(offered) = stored.digest;
