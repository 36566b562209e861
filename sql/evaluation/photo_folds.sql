-- role: query
-- One row per photo: the fold in which its owner is held out.
-- Users are dealt round in the order of a seeded hash, so the folds have as many users each.
WITH topic_photos AS (
    SELECT
        photos.photo_id,
        photos.user_id
    FROM photo_topics
    INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
    WHERE photo_topics.topic = $topic
)

SELECT
    photo_id,
    (dense_rank() OVER (ORDER BY md5(concat($seed, ':', user_id)), user_id) - 1) % $parts AS fold
FROM topic_photos
ORDER BY photo_id
