-- role: script
-- inputs: fresh_records
-- One row per new photo that has a picture file.
INSERT INTO _internal.photo_files BY NAME
SELECT
    photo_id,
    path,
    member
FROM fresh_records
WHERE path IS NOT NULL;
