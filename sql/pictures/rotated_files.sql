-- role: view
-- One row per picture file, with the degrees by which its owner has turned it on Flickr.
-- Only the original is as the camera wrote it: Flickr's smaller sizes are turned already.
CREATE OR REPLACE VIEW _internal.rotated_files AS
WITH turned AS (
    SELECT
        files.photo_id,
        try_cast(photo_extras.value AS INTEGER) AS rotation
    FROM _internal.photo_files AS files
    INNER JOIN photo_extras ON files.photo_id = photo_extras.photo_id
    INNER JOIN photos ON files.photo_id = photos.photo_id
    WHERE
        photo_extras.name = 'rotation' AND photo_extras.value IN ('90', '180', '270')
        AND NOT regexp_matches(
            CASE
                WHEN regexp_matches(files.path, '\.images[/\\]') THEN coalesce(photos.image_url, '')
                ELSE coalesce(files.member, files.path)
            END,
            '(^|[/\\])\d+_[0-9a-f]{6,10}(_[^o.]\w?)?\.\w+$'
        )
)

SELECT
    files.photo_id,
    files.path,
    files.member,
    coalesce(turned.rotation, 0) AS rotation
FROM _internal.photo_files AS files
LEFT JOIN turned ON files.photo_id = turned.photo_id;
