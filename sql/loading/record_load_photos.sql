-- role: script
-- inputs: contested_topics, fresh_records
-- Notes which photos a load has brought to which topics.
INSERT INTO _internal.load_photos
SELECT
    $load_id AS load_id,
    coalesce(topic, $default_topic) AS topic,
    photo_id
FROM fresh_records;

INSERT INTO _internal.load_photos
SELECT
    $load_id AS load_id,
    topic,
    photo_id
FROM contested_topics
EXCEPT
FROM _internal.load_photos
WHERE load_id = $load_id;
