-- role: query
-- inputs: staged_vectors
-- One row per topic that the staged vectors change, and whether a stored vector goes.
WITH stored AS (
    SELECT
        photo_id,
        hash(scale, codes) AS digest
    FROM _internal.own_vectors
    WHERE descriptor = $descriptor
),

staged AS (
    SELECT
        photo_id,
        hash(scale, codes) AS digest
    FROM staged_vectors
)

SELECT
    photo_topics.topic,
    bool_or(stored.digest IS NOT NULL) AS is_overwritten
FROM photo_topics
LEFT JOIN stored ON photo_topics.photo_id = stored.photo_id
LEFT JOIN staged ON photo_topics.photo_id = staged.photo_id
WHERE stored.digest IS DISTINCT FROM staged.digest AND ($replace OR staged.digest IS NOT NULL)
GROUP BY photo_topics.topic;
