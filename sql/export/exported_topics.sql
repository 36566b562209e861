-- role: query
-- The topics among $topics (all, if empty) that have at least $min_users photographers.
SELECT topics.topic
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
