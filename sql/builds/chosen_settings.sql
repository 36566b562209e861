-- role: query
SELECT settings FROM _internal.topic_settings
WHERE topic = $topic;
