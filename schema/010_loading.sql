-- The photos that are picture files which no record describes. The id is the file's first hash.
-- `file_hash` is its latest; `scan_hash` is of a JPEG's pixels, which a new caption leaves alone.
CREATE TABLE _internal.plain_pictures (
    photo_id VARCHAR NOT NULL,
    file_hash VARCHAR NOT NULL,
    scan_hash VARCHAR
);

INSERT INTO _internal.plain_pictures (photo_id, file_hash)
SELECT
    photo_id,
    photo_id AS file_hash
FROM _internal.photo_files
WHERE regexp_full_match(photo_id, '[0-9a-f]{20}') AND photo_id NOT IN concat(path, member);

COMMENT ON COLUMN photos.photo_id IS
'The id in the source; a hash for a plain image, and for a row that has no id.';
