-- role: script
-- inputs: contested_photos, contested_records, contested_topics, photo_changes
-- The topics of the contested photos. One that is given none keeps those that it has.
INSERT INTO contested_topics
SELECT DISTINCT
    topic,
    photo_id
FROM contested_records
WHERE topic IS NOT NULL;

INSERT INTO contested_topics
SELECT
    coalesce(photo_topics.topic, $default_topic) AS topic,
    contested_photos.photo_id
FROM contested_photos
LEFT JOIN photo_topics ON contested_photos.photo_id = photo_topics.photo_id
WHERE contested_photos.photo_id NOT IN (SELECT given.photo_id FROM contested_topics AS given);

INSERT INTO photo_changes
SELECT
    contested_topics.photo_id,
    'photo_topics' AS table_name,
    contested_topics.topic
FROM contested_topics
ANTI JOIN photo_topics
    ON
        contested_topics.photo_id = photo_topics.photo_id
        AND contested_topics.topic = photo_topics.topic;

INSERT INTO photo_topics
SELECT
    topic,
    photo_id
FROM photo_changes
WHERE table_name = 'photo_topics';
