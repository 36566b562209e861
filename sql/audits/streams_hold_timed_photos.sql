-- role: audit
-- In a topic that is up to date, each photo with a time is in exactly one stream, and no other is.
WITH placements AS (
    SELECT
        photo_topics.topic,
        photos.photo_id,
        1 AS balance
    FROM photo_topics
    INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
    WHERE photos.taken_at IS NOT NULL
    UNION ALL
    SELECT
        topic,
        photo_id,
        -1 AS balance
    FROM stream_photos
)

SELECT
    topic,
    photo_id
FROM placements
WHERE topic NOT IN (SELECT changes.topic FROM _internal.pending_changes AS changes)
GROUP BY topic, photo_id
HAVING sum(balance) != 0;
