-- role: query
-- inputs: photo_changes
-- For each topic, the source tables that the merge has changed for one of its photos.
SELECT
    photo_topics.topic,
    list(DISTINCT photo_changes.table_name) AS table_names
FROM photo_changes
INNER JOIN photo_topics ON photo_changes.photo_id = photo_topics.photo_id
WHERE photo_changes.topic IS NULL OR photo_changes.topic = photo_topics.topic
GROUP BY photo_topics.topic;
