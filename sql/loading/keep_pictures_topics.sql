-- role: script
-- inputs: photo_changes, replaced_pictures
-- A record takes its picture's place in the topics and loads that held the picture.
INSERT INTO _internal.load_photos
SELECT
    load_id,
    topic,
    record_id
FROM replaced_pictures
EXCEPT
FROM _internal.load_photos;

INSERT INTO photo_topics
SELECT
    topic,
    record_id
FROM replaced_pictures
EXCEPT
FROM photo_topics;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    record_id,
    unnest(['photos', 'photo_topics']) AS table_name
FROM replaced_pictures;
