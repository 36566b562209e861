-- role: query
-- The topics that can be built away from the file: those with few photos that need nothing
-- that topics share, such as the features of pictures or the ties between people.
WITH with_features AS (
    SELECT photo_id FROM _internal.photo_files
    UNION ALL
    SELECT photo_id FROM _internal.photo_images
    UNION ALL
    SELECT photo_id FROM _internal.own_vectors
)

SELECT
    topic,
    count(*) AS photo_count
FROM photo_topics
WHERE topic NOT IN (SELECT requests.topic FROM _internal.graph_requests AS requests)
GROUP BY topic
HAVING count(*) <= $most_photos AND NOT bool_or(photo_id IN (FROM with_features));
