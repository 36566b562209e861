-- role: query
-- One row per topic.
SELECT
    topics.topic,
    builds.built_at,
    builds.data_through,
    topics.main_descriptor
FROM topics
LEFT JOIN builds ON topics.topic = builds.topic
ORDER BY topics.topic;
