-- role: script
-- inputs: claimed_pictures, picture_names, staged_photos, staged_plain
-- The stored plain pictures that a staged record names, by their path or by its id.
-- A short id, such as 17, names a picture of its own topic only.
INSERT INTO claimed_pictures
WITH records AS (
    SELECT * FROM staged_photos
    WHERE photo_id IS NOT NULL AND file NOT IN (SELECT staged_plain.file FROM staged_plain)
)

SELECT
    picture_names.picture_id,
    records.photo_id
FROM picture_names
INNER JOIN records ON picture_names.photo_id = records.photo_id
INNER JOIN photo_topics ON picture_names.picture_id = photo_topics.photo_id
WHERE
    picture_names.is_distinctive
    OR (records.path IS NULL AND photo_topics.topic = coalesce(records.topic, $default_topic))
UNION
SELECT
    files.photo_id AS picture_id,
    records.photo_id
FROM _internal.photo_files AS files
SEMI JOIN _internal.plain_pictures AS plain ON files.photo_id = plain.photo_id
INNER JOIN records
    ON files.path = records.path AND files.member IS NOT DISTINCT FROM records.member;

-- A table of the stored photos themselves names them by their own ids.
DELETE FROM claimed_pictures
WHERE picture_id IN (
    SELECT staged_photos.photo_id FROM staged_photos
    WHERE staged_photos.file NOT IN (SELECT staged_plain.file FROM staged_plain)
);
