-- role: query
-- inputs: wanted_members
-- One row per photo of `wanted_members` with a picture: where it is, and its thumbnail.
SELECT
    files.photo_id,
    concat_ws('/', files.path, files.member) AS image_path,
    thumbnails.jpeg
FROM _internal.photo_files AS files
SEMI JOIN wanted_members ON files.photo_id = wanted_members.photo_id
LEFT JOIN thumbnails ON files.photo_id = thumbnails.photo_id;
