-- role: query
-- idle without: photo_images, own_vectors
-- One row per photo of the topic and stored descriptor that can be clustered.
-- Reading vectors in the order of `stored_at` touches the fewest blocks.
WITH stored AS (
    SELECT
        links.photo_id,
        links.image_id,
        vectors.descriptor,
        vectors.model,
        vectors.rowid AS stored_at
    FROM _internal.photo_images AS links
    INNER JOIN _internal.image_vectors AS vectors ON links.image_id = vectors.image_id
    WHERE vectors.descriptor != 'scene' AND vectors.model IN ('', $image_model)
    UNION ALL
    SELECT
        photo_id,
        NULL AS image_id,
        descriptor,
        '' AS model,
        rowid AS stored_at
    FROM _internal.own_vectors
)

SELECT stored.*
FROM stored
INNER JOIN photo_topics ON stored.photo_id = photo_topics.photo_id
WHERE photo_topics.topic = $topic;
