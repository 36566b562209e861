-- role: query
-- inputs: staged_photos, staged_pictures, staged_plain
-- The picture files, staged or stored, of a load's private records.
WITH files AS (
    SELECT
        photo_id,
        path,
        member
    FROM staged_photos
    WHERE path IS NOT NULL AND file NOT IN (SELECT staged_plain.file FROM staged_plain)
    UNION
    SELECT * EXCLUDE (file) FROM staged_pictures
    UNION
    SELECT stored.* FROM _internal.photo_files AS stored
    SEMI JOIN staged_photos ON stored.photo_id = staged_photos.photo_id
)

SELECT
    files.photo_id,
    files.path,
    files.member
FROM files
SEMI JOIN _internal.private_photos AS known
    ON files.photo_id = known.photo_id AND known.privacy <> 'unplaced'
WHERE files.path IS NOT NULL
ORDER BY files.path, files.member;
