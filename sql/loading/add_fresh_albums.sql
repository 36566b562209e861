-- role: script
-- inputs: fresh_records
-- One row per new photo that names its album.
INSERT INTO _internal.source_album_photos BY NAME
SELECT
    album_id,
    photo_id
FROM fresh_records
WHERE album_id IS NOT NULL;
