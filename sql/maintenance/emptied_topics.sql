-- role: query
SELECT topic FROM _internal.topic_settings
EXCEPT
SELECT topic FROM photo_topics;
