-- role: query
-- One row per topic of $topics (all, if empty) that has at least $min_users photographers.
-- One that is named after a person gets a pseudonym.
SELECT
    topics.topic,
    if(
        topics.topic IN (SELECT named.topic FROM personal_topics AS named),
        _internal.pseudonym('topic', topics.topic),
        topics.topic
    ) AS name
FROM topics
WHERE
    (len($topics::VARCHAR[]) = 0 OR list_contains($topics::VARCHAR[], topics.topic))
    AND (
        $min_users = 1
        OR topics.topic IN (
            SELECT topic_users.topic FROM topic_users
            GROUP BY topic_users.topic
            HAVING count(*) >= $min_users
        )
    )
ORDER BY topics.topic;
