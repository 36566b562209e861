-- role: query
-- inputs: asked_photos
-- Those of the asked ids that an earlier load has stored or found private, and which of the two.
-- Short ids, such as 17, count only if some of them are of the topic that is being loaded.
WITH private_ids AS (
    SELECT photo_id FROM _internal.private_photos
    WHERE privacy <> 'unplaced'
    UNION ALL
    SELECT asked_photos.photo_id FROM asked_photos
    SEMI JOIN _internal.forgotten_private_photos AS forgotten
        ON sha256(asked_photos.photo_id) = forgotten.id_digest AND forgotten.privacy <> 'unplaced'
),

in_topic AS (
    SELECT photo_topics.photo_id FROM photo_topics
    SEMI JOIN asked_photos ON photo_topics.photo_id = asked_photos.photo_id
    WHERE
        photo_topics.topic = $topic
        OR ($topic IS NULL AND (SELECT count(*) = 1 FROM _internal.topic_settings))
)

SELECT
    photo_id,
    photo_id IN (SELECT photos.photo_id FROM photos) AS is_stored
FROM asked_photos
WHERE
    (is_stored OR photo_id IN (FROM private_ids))
    AND (is_distinctive OR EXISTS (FROM in_topic));
