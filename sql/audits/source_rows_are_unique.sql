-- role: audit
-- No photo is stored twice, nor is twice in a topic or an album, nor has two values or files.
WITH stored AS (
    SELECT
        photo_id,
        'photos' AS relation
    FROM photos
    UNION ALL
    SELECT
        photo_id,
        'topic ' || topic AS relation
    FROM photo_topics
    UNION ALL
    SELECT
        photo_id,
        'extra ' || name AS relation
    FROM photo_extras
    UNION ALL
    SELECT
        photo_id,
        'album ' || album_id AS relation
    FROM _internal.source_album_photos
    UNION ALL
    SELECT
        photo_id,
        'files' AS relation
    FROM _internal.photo_files
)

SELECT
    photo_id,
    relation
FROM stored
GROUP BY photo_id, relation
HAVING count(*) > 1;
