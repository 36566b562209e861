SELECT settings FROM _internal.topic_settings
WHERE topic = $topic;
