-- role: query
-- The picture files that belong to a stored record.
SELECT
    files.photo_id,
    files.path,
    files.member
FROM _internal.photo_files AS files
ANTI JOIN _internal.plain_pictures AS plain ON files.photo_id = plain.photo_id
ORDER BY files.photo_id;
