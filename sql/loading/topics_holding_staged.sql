-- role: query
-- inputs: staged_photos
-- Each topic, and whether it holds any of a load's photos already.
SELECT
    topic,
    bool_or(photo_id IN (SELECT staged_photos.photo_id FROM staged_photos)) IS TRUE AS holds_staged
FROM photo_topics
GROUP BY topic;
