-- role: query
-- inputs: contested_topics, fresh_records
-- The topics of a load's photos, and whether each has photos that were stored without a merge.
WITH held AS (
    SELECT DISTINCT
        coalesce(topic, $default_topic) AS topic,
        TRUE AS is_fresh
    FROM fresh_records
    UNION ALL
    SELECT DISTINCT
        topic,
        FALSE AS is_fresh
    FROM contested_topics
)

SELECT
    topic,
    bool_or(is_fresh) AS has_fresh
FROM held
GROUP BY topic
ORDER BY topic;
