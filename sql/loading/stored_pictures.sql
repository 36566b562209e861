-- role: query
-- One row per stored plain picture.
SELECT
    plain.photo_id,
    plain.file_hash,
    plain.scan_hash,
    files.path,
    files.member,
    photos.taken_at
FROM _internal.plain_pictures AS plain
INNER JOIN photos ON plain.photo_id = photos.photo_id
LEFT JOIN _internal.photo_files AS files ON plain.photo_id = files.photo_id
ORDER BY plain.photo_id;
