-- role: script
-- inputs: erased_photos
-- A topic that loses photos is fitted again, so that nothing learned from them is left.
-- Until then, the mark 'erasure' keeps its results from being published.
INSERT INTO _internal.pending_changes (topic, table_name)
SELECT DISTINCT
    photo_topics.topic,
    changed.table_name
FROM photo_topics
CROSS JOIN unnest(['erasure', 'model', 'photos', 'photo_topics']) AS changed (table_name)
WHERE photo_topics.photo_id IN (SELECT erased_photos.photo_id FROM erased_photos);

INSERT INTO _internal.recent_erasures
SELECT count(*) AS photo_count FROM erased_photos;
