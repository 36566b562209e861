-- role: query
SELECT topic FROM _internal.topic_settings
ORDER BY topic;
