-- role: query
SELECT DISTINCT photo_topics.topic
FROM photo_topics
INNER JOIN _internal.photo_files AS files ON photo_topics.photo_id = files.photo_id;
