-- role: query
-- One row per graph of the topic: everyone's, and then the personal ones.
SELECT
    user_id AS for_user,
    month,
    near_lat,
    near_lon,
    graph_id
FROM _internal.graph_requests
WHERE topic = $topic
UNION ALL
VALUES (NULL, NULL, NULL, NULL, 0)
ORDER BY graph_id;
